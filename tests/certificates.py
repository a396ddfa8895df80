"""An authority of the tests' own, which no system trusts."""

import datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def issue():
    """A new certificate for localhost that is not self-signed, and its key, as PEM."""
    authority_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    authority, name = (x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, it)]) for it in ("Test", "localhost"))
    now, day, pem = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1), serialization.Encoding.PEM
    builder = x509.CertificateBuilder(
        authority, name, key.public_key(), x509.random_serial_number(), now - day, now + day
    )
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return builder.sign(authority_key, hashes.SHA256()).public_bytes(pem), private
