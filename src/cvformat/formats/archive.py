"""ZIP archives, within a limit on what they unzip to."""

import io
import re
import zipfile
import zlib

from cvformat.model import CvformatError
from cvformat.source import Source

MAX_ARCHIVE_BYTES = 200_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError)


def unzip(source: Source, wanted: str) -> dict[str, bytes]:
    """The files whose names match the pattern."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(source.data))
        members = [member for member in archive.infolist() if re.fullmatch(wanted, member.filename)]
        if sum(member.file_size for member in members) > MAX_ARCHIVE_BYTES:
            message = f"it unzips to more than the limit of {MAX_ARCHIVE_BYTES // 10**6} MB"
            raise CvformatError("limit", message, source.at(), "split it, or save the works alone")
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise NotImplementedError("its kind of compression is not read")  # Others unzip without a bound.
        return {member.filename: archive.open(member).read(member.file_size) for member in members}
    except _DAMAGE as error:
        raise CvformatError("damaged", f"it cannot be unzipped: {error}", source.at(), "save it again") from None
