"""Read the members of a ZIP archive, in memory and within limits."""

import io
import posixpath
import zipfile
import zlib
from urllib.parse import unquote

from spellfix.errors import FormatError
from spellfix.office import xmltree
from spellfix.office.runs import ENCRYPTED

MOST_MEMBERS = 10_000
MOST_UNPACKED = 500_000_000  # bytes, in all the members
MOST_READ = 100_000_000  # bytes, in the members that hold text and styles

_DIRECTORY_ENTRY = b"PK\x01\x02"
_IS_ENCRYPTED = 1 << 0  # among a member's flags
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED  # The three standards allow no other.
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError


class Archive:
    """A ZIP archive. A member's name is only ever a key: nothing is written to the disk."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        # The count that an archive declares may be false, and listing millions of members is slow.
        if data.count(_DIRECTORY_ENTRY) > MOST_MEMBERS:
            raise FormatError(f"it has more members than the limit of {MOST_MEMBERS:,}")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise FormatError("damaged: it is not a whole ZIP archive") from error
        self.members, self.directory_start = self._zip.infolist(), self._zip.start_dir
        if sum(member.file_size for member in self.members) > MOST_UNPACKED:
            raise FormatError(f"it unpacks to more than the limit of {MOST_UNPACKED // 10**6} MB")
        if any(member.flag_bits & _IS_ENCRYPTED for member in self.members):
            raise FormatError(ENCRYPTED)
        self._by_key: dict[str, list[zipfile.ZipInfo]] = {}
        for member in self.members:
            self._by_key.setdefault(_key(member.filename), []).append(member)
        self._bytes_read = 0

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._by_key

    def member(self, name: str) -> zipfile.ZipInfo:
        """Return a member's entry. A name that two share is refused, as programs differ on it."""
        found = self._by_key.get(_key(name), [])
        if len(found) != 1:
            raise FormatError(f"damaged: {name} is {'in it twice' if found else 'missing'}")
        return found[0]

    def read(self, name: str) -> bytes:
        """Unpack a member, which counts towards the limit on what is read."""
        member = self.member(name)
        self._bytes_read += member.file_size
        if self._bytes_read > MOST_READ:
            raise FormatError(f"its XML unpacks to more than the limit of {MOST_READ // 10**6} MB")
        if member.compress_type not in _METHODS:
            raise FormatError(f"{name} is compressed by a method that its format does not allow")
        try:
            with self._zip.open(member) as file:
                # Asked for no size, `zipfile` would unpack more than the member declares.
                return file.read(member.file_size)
        except _DAMAGE as error:
            raise FormatError(f"damaged: {name} cannot be unpacked") from error

    def tree(self, name: str) -> xmltree.Element:
        """Parse a member. One that is missing reads as an empty element."""
        return xmltree.parse(name, self.read(name)) if name in self else xmltree.Element("", {})

    def resolve(self, reference: str, base: str = "") -> str:
        """Return the name of the member that a URL means, when it stands in the member `base`."""
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(base), reference))
        name = path.lstrip("/")
        return name if name in self else unquote(name)


def _key(name: str) -> str:
    """Return a name for look-up. Word ignores case, and some programs write Windows paths."""
    return name.replace("\\", "/").lower()
