"""Takes a recording apart and puts it together again, with good checksums."""

import msgpack

from gridhold_shared import recording as form
from gridhold_shared.recording import BLOCK_HEAD, Block, Tick


def blocks_of(path):
    data, at, blocks = path.read_bytes(), len(form.PREAMBLE), []
    while at < len(data):
        kind, tick, size = BLOCK_HEAD.unpack_from(data, at)
        at += BLOCK_HEAD.size + size
        blocks.append(Block(kind, tick, form.unpack_block(kind, data[at - size : at])))
    return blocks


def write_blocks(source, path, blocks):
    """In the format of `source`."""
    path.write_bytes(source.read_bytes()[: len(form.PREAMBLE)] + b"".join(map(form.pack_block, blocks)))
    return path


def with_header(source, path, edit):
    """`edit` changes the header's map in place."""
    first, *rest = blocks_of(source)
    edit(header := msgpack.unpackb(first.data))
    return write_blocks(source, path, [first._replace(data=msgpack.packb(header)), *rest])


def with_tick(source, path, which, **fields):
    def edited(block):
        rows = msgpack.Unpacker()
        rows.feed(block.data)
        ticks = (Tick(*row)._replace(**fields) if row[0] == which else row for row in rows)
        return block._replace(data=b"".join(map(msgpack.packb, ticks)))

    return write_blocks(
        source, path, [edited(block) if block.kind == form.TICKS else block for block in blocks_of(source)]
    )
