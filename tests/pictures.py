"""Picture files as scanners, phones and paint programs save them."""

import base64
import io
import struct

from PIL import ExifTags, Image

GREY, WHITE = 90, 255


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def drawing(mode="L", ink=GREY, paper=WHITE, size=(64, 32)):
    """Ink in the top left quarter, so that any turn or flip shows."""
    picture = Image.new(mode, size, paper)
    picture.paste(Image.new(mode, (size[0] // 2, size[1] // 2), ink))
    return picture


def looks(data):
    """The shape, and the grey of each quarter, in a program that knows nothing of EXIF or transparency."""
    picture = Image.open(io.BytesIO(data)).convert("L")
    width, height = picture.size
    greys = [picture.getpixel((x * width // 4, y * height // 4)) for y in (1, 3) for x in (1, 3)]
    return [width / height, *greys]


#: What `looks` gives for a `drawing`.
DRAWN = [2, GREY, WHITE, WHITE, WHITE]


def turned(kind, orientation=6, turn=Image.Transpose.ROTATE_90):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return saved(drawing("RGB", (GREY,) * 3, "white").transpose(turn), kind, exif=exif)


def _palette():
    picture = drawing("P", 1, 0)
    picture.putpalette([0, 0, 0, GREY, GREY, GREY])
    return picture


def _odd_exif():
    """On its side, with text where the resolution belongs. Pillow reads that, and can't write it back."""
    tags = struct.pack(">HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack(">HHI4s", 0x011A, 2, 4, b"abc\0")
    return b"Exif\0\0MM\0*" + struct.pack(">IH", 8, 2) + tags + bytes(4)


_CUT_EXIF = b"Exif\0\0MM\0*\0\0"

#: A viewer shows each of these as a `drawing`.
FILES = {
    "16-bit grey": saved(drawing("I;16", GREY * 257, 65535)),
    "16-bit grey, one level clear": saved(drawing("I;16", GREY * 257, 300), transparency=300),
    "grey on clear": saved(drawing("LA", (GREY, 255), (0, 0))),
    "palette on clear": saved(_palette(), transparency=0),
    "WebP on clear": saved(drawing("RGBA", (GREY, GREY, GREY, 255), (0, 0, 0, 0)), "WEBP", lossless=True),
    "CMYK": saved(drawing("CMYK", (0, 0, 0, 255 - GREY), (0, 0, 0, 0)), "JPEG"),
    "JPEG on its side": turned("JPEG"),
    "PNG on its side": turned("PNG"),
    "PNG with cut EXIF": saved(drawing(), exif=_CUT_EXIF),
    "WebP with cut EXIF": saved(drawing(), "WEBP", exif=_CUT_EXIF, lossless=True),
    "JPEG with cut EXIF": saved(drawing(), "JPEG", exif=_CUT_EXIF, dpi=(72, 72)),
    "JPEG with odd EXIF": saved(drawing().transpose(Image.Transpose.ROTATE_90), "JPEG", exif=_odd_exif()),
}


def psd(picture, *, layers=0, merged=True, bits=8):
    """With a negative count of `layers`, a fourth channel is transparency. Otherwise it is a selection."""
    bands = picture.split()
    header = struct.pack(">4sH6xHIIHH", b"8BPS", 1, len(bands), picture.height, picture.width, bits, 3)
    version = struct.pack(">4sHHIIBx", b"8BIM", 1057, 0, 6, 1, merged)
    section = struct.pack(">IIh", 6, 2, layers) if layers else bytes(4)
    pixels = b"".join(band.tobytes() for band in bands)
    return header + struct.pack(">II", 0, len(version)) + version + section + bytes(2) + pixels


#: A `drawing` that is stored on its side, as a phone stores one. Shotlock's library can't write HEIC.
HEIC = base64.b64decode(
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAchtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAA"
    "ADRpbG9jAAAAAERAAAIAAQAAAAAB7AABAAAAAAAAAHAAAgAAAAACXAABAAAAAAAAACQAAAA4aWluZgAAAAAAAgAAABVpbmZlAgAA"
    "AAABAABodmMxAAAAABVpbmZlAgAAAQACAABFeGlmAAAAAA5waXRtAAAAAAABAAABB2lwcnAAAADmaXBjbwAAAHZodmNDAQNwAAAA"
    "kAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQAqQgEBA3AAAAMAkAAAAwAAAwAeoCCBBZbq"
    "5Ka5uAhoMCAAAAMDIAAAAwAhYgABAAZEAcFzwIkAAAATY29scm5jbHgAAQANAAaAAAAAFGlzcGUAAAAAAAAAQAAAAEAAAAAoY2xh"
    "cAAAACAAAAABAAAAQAAAAAH////gAAAAAgAAAAAAAAACAAAAEHBpeGkAAAAAAwgICAAAAAlpcm90AwAAABlpcG1hAAAAAAAAAAEA"
    "AQaBAgMFhIYAAAAaaXJlZgAAAAAAAAAOY2RzYwACAAEAAQAAAJxtZGF0AAAAbCgBrxOA+FDQp9Q/dMzsJnLCM//3geH+Q9vgAGfZ"
    "H/sK+XMHpumhFPsQwAD7JkIAGBuL/tlnn0ZZCIVgwKzYs/QVFi5f6JDA1kfbKOLYAHevDhUlcqcr8MYm5rVaPH3614urnxHc889P"
    "4bjTDgAAAAZFeGlmAABNTQAqAAAACAABARIAAwAAAAEABgAAAAAAAA=="
)
_INK = (GREY, GREY, GREY)

#: These show a `drawing` too, and are converted as they are uploaded.
FOREIGN = {
    "HEIC on its side": HEIC,
    "TIFF on its side": turned("TIFF"),
    "16-bit TIFF": saved(drawing("I;16", GREY * 257, 65535), "TIFF", compression="tiff_lzw"),
    "CMYK TIFF": saved(drawing("CMYK", (0, 0, 0, 255 - GREY), (0, 0, 0, 0)), "TIFF"),
    "TIFF on clear": saved(drawing("RGBA", (*_INK, 255), (0, 0, 0, 0)), "TIFF"),
    "PSD": psd(drawing("RGB", _INK, "white")),
    "PSD on clear": psd(drawing("RGBA", (*_INK, 255), (0, 0, 0, 0)), layers=-1),
    "PSD with a saved selection": psd(drawing("RGBA", (*_INK, 0), "white")),
}

#: What a generator might write into a file.
SECRET = "masterpiece-by-a-famous-painter"


def tagged_video(kind="mp4"):
    """Six frames and some silence, with `SECRET` in the tags of the file and of each stream."""
    import av

    file = io.BytesIO()
    options = {"movflags": "use_metadata_tags"} if kind == "mp4" else {}
    with av.open(file, "w", format=kind, container_options=options) as video:
        frames = video.add_stream("libx264" if kind == "mp4" else "libvpx-vp9", 24, width=64, height=32)
        sound = video.add_stream("aac" if kind == "mp4" else "libopus", 48_000)
        for tags in (video.metadata, frames.metadata, sound.metadata):
            tags.update(prompt=SECRET, title=SECRET, handler_name=SECRET)
        for _ in range(6):
            video.mux(frames.encode(av.VideoFrame.from_image(drawing().convert("RGB"))))
        silence = av.AudioFrame("s16", "stereo", 9600)
        silence.sample_rate = 48_000
        silence.planes[0].update(bytes(silence.planes[0].buffer_size))
        video.mux([*sound.encode(silence), *sound.encode(None), *frames.encode(None)])
    return file.getvalue()
