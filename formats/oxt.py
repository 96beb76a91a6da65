"""LibreOffice's extensions: a MyThes thesaurus in a zip archive, with what registers it."""

import hashlib
import io
import re
import zipfile
from dataclasses import replace
from pathlib import PurePosixPath
from xml.sax.saxutils import escape

from nearword.formats import archives, mythes
from nearword.formats.detection import language_in
from nearword.formats.input import InputFile, language_code
from nearword.formats.mythes_writer import thesaurus
from nearword.formats.output import Output
from nearword.formats.table import Records
from nearword.models.errors import FormatError, listed
from nearword.models.files import Dictionary, ExportReport

_MANIFEST = """\
<manifest:manifest xmlns:manifest="http://openoffice.org/2001/manifest">
  <manifest:file-entry manifest:full-path="dictionaries.xcu"
    manifest:media-type="application/vnd.sun.star.configuration-data"/>
</manifest:manifest>
"""
_DESCRIPTION = """\
<description xmlns="http://openoffice.org/extensions/description/2006">
  <identifier value="nearword.thesaurus.{id}"/>
  <version value="1"/>
  <display-name><name lang="en">{name}</name></display-name>
  <platform value="all"/>
</description>
"""
# Of the thesauri for one locale LibreOffice asks only the first, in the order of their names'
# lengths. This name is shorter than `ThesDic_fr`, so the export wins over a bundled one.
_CONFIGURATION = """\
<oor:component-data xmlns:oor="http://openoffice.org/2001/registry"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  oor:name="Linguistic" oor:package="org.openoffice.Office">
  <node oor:name="ServiceManager"><node oor:name="Dictionaries">
    <node oor:name="Nw{id:.7}" oor:op="fuse">
      <prop oor:name="Locations" oor:type="oor:string-list">
        <value>%origin%/{stem}.dat %origin%/{stem}.idx</value>
      </prop>
      <prop oor:name="Format" oor:type="xs:string"><value>DICT_THES</value></prop>
      <prop oor:name="Locales" oor:type="oor:string-list"><value>{locales}</value></prop>
    </node>
  </node></node>
</oor:component-data>
"""


def read(file: InputFile) -> None:
    with archives.opened(file) as archive:
        names = [name for name in archive.namelist() if name.lower().endswith(".dat")]
        parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xcu"))
        settings = b"".join(parts)[: 1 << 16]
        languages = {name: _language(settings, name) for name in names}
        chosen = file.choose_language(set(languages.values()))
        kept = [name for name in names if languages[name] in chosen]
        if len(kept) != 1:
            found = f"the thesauri {listed(kept)}. Unpack it, and import one" if kept else "no .dat"
            raise file.error(None, f"This extension holds {found}.")
        file.leave_out("thesauri in other languages", len(names) - 1)
        stream = io.BytesIO(archive.read(kept[0]))
    language = file.language or file.dictionary.language
    mythes.read(replace(file, name=f"{file.name}/{kept[0]}", stream=stream, language=language))


def _language(settings: bytes, name: str) -> str:
    """The first locale that the extension registers this file for, else the one in its name."""
    place = PurePosixPath(name).name.encode(errors="replace")
    node = settings.partition(place)[2].partition(b"</node>")[0]
    found = re.search(rb'"Locales"[^<>]*>\s*<value>\s*([a-z]{2,3})\b', node[:2000])
    return found[1].decode() if found else language_in(name) or ""


def write(records: Records, dictionary: Dictionary, output: Output) -> ExportReport:
    language = language_code(dictionary.language or "")
    if not re.fullmatch("[a-z]{2,3}", language):
        cause = "LibreOffice needs the thesaurus's language, and this store has none."
        raise FormatError(f"Can't write {output.path}: {cause} Give it with --language.")
    data, index, written, lost = thesaurus(records, dictionary.layouts)
    # The same name and language give the same id, so a newer export replaces the older one.
    name = "".join(filter(str.isprintable, output.path.stem))
    id = hashlib.sha256(f"{language} {name}".encode()).hexdigest()[:16]
    stem, start = f"th_{language}", '<?xml version="1.0" encoding="UTF-8"?>\n'
    locales = " ".join(_locales(language))
    members: dict[str, str | bytes] = {
        "META-INF/manifest.xml": start + _MANIFEST,
        "description.xml": start + _DESCRIPTION.format(id=id, name=escape(name)),
        "dictionaries.xcu": start + _CONFIGURATION.format(id=id, stem=stem, locales=locales),
        f"{stem}.dat": data,
        f"{stem}.idx": index,
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for member, content in members.items():  # A ZipInfo has a fixed date.
            info = zipfile.ZipInfo(member)
            info.external_attr = 0o100644 << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED, 3)
    with output.open() as file:
        file.write(packed.getbuffer())
    return output.report(written, lost)


def _locales(language: str) -> list[str]:
    """LibreOffice matches whole locales, so each region of the language has to be named."""
    from locale import locale_alias, windows_locale

    names = (*locale_alias.values(), *windows_locale.values())
    found = (re.match(rf"{language}_([A-Z]{{2}})\b", name) for name in names)
    return [language, *sorted({f"{language}-{each[1]}" for each in found if each})]
