"""The server's certificate: the operator's own, or one that it makes and keeps, for clients to pin."""

import datetime
import hashlib
import os
import ssl
import tempfile
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from gridhold_shared.errors import GridholdError


def server_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.options |= ssl.OP_NO_RENEGOTIATION  # a client could make us repeat the costly part without end
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        files = f"{certificate} and {key}" if key else str(certificate)
        raise GridholdError(
            f"Cannot use the certificate and key in {files}: {error.strerror}. "
            "Give --cert and --key as PEM files that belong together, with no passphrase."
        ) from None
    return context


def fingerprint(certificate: Path) -> str:
    return hashlib.sha256(_read(certificate).public_bytes(serialization.Encoding.DER)).hexdigest()


def is_self_signed(certificate: Path) -> bool:
    loaded = _read(certificate)
    return loaded.issuer == loaded.subject


def kept_certificate(folder: Path) -> Path:
    """One file with the key and the certificate, made on first use and readable only by its owner."""
    path = folder / "tls.pem"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
            draft.write(_self_signed())
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    return path


def _read(certificate: Path) -> x509.Certificate:
    return x509.load_pem_x509_certificate(certificate.read_bytes())


def _self_signed() -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Gridhold")])
    day = datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), now - day, now + 36500 * day
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + builder.sign(key, hashes.SHA256()).public_bytes(pem)
