"""`gridhold serve`."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridhold_cli.saved_game import Db
from gridhold_shared.errors import GridholdError

if TYPE_CHECKING:
    from gridhold_server.host.process.server import Server


def _option(name: str, help_text: str, **settings: Any) -> Any:
    """Every option can also be set in the environment."""
    return typer.Option(envvar=f"GRIDHOLD_{name.upper()}", help=help_text, **settings)


def serve(
    world: Annotated[
        Path | None, typer.Argument(envvar="GRIDHOLD_WORLD", help="A world folder or a map. By default the starter.")
    ] = None,
    host: Annotated[str, _option("host", "The address to listen on; 0.0.0.0 lets others join.")] = "127.0.0.1",
    port: Annotated[int, _option("port", "0 picks a free one.", min=0, max=65535)] = 8765,
    db: Db = None,
    watch: Annotated[bool, _option("watch", "Reload the world whenever one of its files is saved.")] = False,
    guests: Annotated[bool, _option("guests", "Let players in without an account.")] = True,
    invite: Annotated[str, _option("invite", "A code that guests and new accounts must give.", metavar="CODE")] = "",
    advertise: Annotated[
        str, _option("advertise", "The name, address or URL at which players reach this server.")
    ] = "",
    cert: Annotated[Path | None, _option("cert", "Your TLS certificate, in place of a self-made one.")] = None,
    key: Annotated[Path | None, _option("key", "Its private key, unless it is in the same file.")] = None,
    plain: Annotated[bool, _option("plain", "No TLS: for a reverse proxy, or a port only this machine sees.")] = False,
    zones: Annotated[str, _option("zones", "With PostgreSQL, the zones that this process serves.", metavar="A,B")] = "",
    record: Annotated[
        Path | None, _option("record", "Record every zone here, for gridhold replay.", metavar="DIR")
    ] = None,
    record_limit: Annotated[
        int, _option("record_limit", "Past it the oldest recordings go.", min=1, metavar="MB")
    ] = 1024,
    max_players: Annotated[int, _option("max_players", "Joins beyond it are refused.", min=1)] = 2000,
    max_copies: Annotated[int, _option("max_copies", "Copies of zones open at once.", min=1, max=10_000)] = 500,
    max_per_address: Annotated[int, _option("max_per_address", "Connections from one address.", min=1)] = 16,
    exempt: Annotated[str, _option("exempt", "Networks free of limits per address.", metavar="CIDR,...")] = "",
    trusted_proxies: Annotated[
        str, _option("trusted_proxies", "Believe their X-Forwarded-For. By default, loopback's.", metavar="CIDR,...")
    ] = "",
    page: Annotated[bool, _option("page", "Serve the game to browsers too.")] = True,
    origins: Annotated[str, _option("origins", "Other web pages that may connect.", metavar="URL,...")] = "",
    metrics_port: Annotated[int | None, _option("metrics_port", "Serve Prometheus metrics.", min=0, max=65535)] = None,
    metrics_host: Annotated[str, _option("metrics_host", "The address for them.")] = "127.0.0.1",
    seed: Annotated[int | None, _option("seed", "Makes the zones' chance repeatable.")] = None,
    log_json: Annotated[bool, _option("log_json", "Log one JSON object a line.")] = False,
    verbose: Annotated[bool, _option("verbose", "Also log each join.")] = False,
) -> None:
    """Serve a world until Ctrl-C."""
    from gridhold_client.page_files import page_files
    from gridhold_server.host.process.logs import start_logging
    from gridhold_server.host.process.signals import run_server
    from gridhold_server.host.settings import Settings
    from gridhold_server.net.limits import Limits

    limits = Limits(
        max_players=max_players,
        max_copies=max_copies,
        max_per_address=max_per_address,
        exempt=_networks(exempt, "--exempt"),
        trusted_proxies=_networks(trusted_proxies, "--trusted-proxies"),
        origins=tuple(origin.rstrip("/") for origin in _list(origins)),
    )
    settings = Settings(
        world=world, host=host, port=port, db=db, watch=watch, guests=guests, invite=invite.strip(), zones=_list(zones),
        advertise=advertise, plain=plain, cert=cert, key=key, seed=seed, limits=limits, metrics_host=metrics_host,
        metrics_port=metrics_port, record=record, record_limit_mb=record_limit, page=page_files() if page else None,
    )  # fmt: skip
    start_logging(as_json=log_json, verbose=verbose)
    run_server(settings, _announce)


def _announce(server: "Server") -> None:
    game = server.game
    print(f"Serving {game.world.title} at {server.url}")
    print(f"Saved games: {game.store.description}")
    if server.metrics_url:
        print(f"Metrics at {server.metrics_url}")
    print(f"""Join with: gridhold play "{server.url}"{" --invite CODE" if game.settings.invite else ""}""")
    if server.link:
        _show_link(server.link, advertised=bool(game.settings.advertise))


def _show_link(link: str, *, advertised: bool) -> None:
    from gridhold_client.address import Address

    address = Address.parse(link)
    print(f"In a browser: {link}")
    if address.loopback:
        if not advertised:
            print("To let friends on your network in, add --host 0.0.0.0")
        return
    if link.startswith("http:"):
        print("Browsers reach that link without encryption, so they play as guests.")
    elif address.fingerprint:
        print("Browsers will warn of the certificate, and iPhones cannot join. A tunnel or a domain cures both.")
        if advertised:
            print("If a tunnel or proxy is in front of this server already, add --plain.")

    from gridhold_cli.qr_code import show_qr_code

    show_qr_code(re.sub(r"[#&]sha256=\w+", "", link))  # a phone has no use for it, and the code is then half as tall


def _list(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


def _networks(text: str, option: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(part, strict=False) for part in _list(text))
    except ValueError as error:
        raise GridholdError(f"{option} takes addresses or networks such as 10.0.0.0/8, but {error}.") from None
