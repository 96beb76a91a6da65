"""Uploads and downloads."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from nearword import diff_files, formats

BYTES = {"Content-Type": "application/octet-stream"}


def upload(api, content, **parameters):
    return api.post("import_file", params=parameters, content=content, headers=BYTES)


def test_a_file_is_previewed_imported_and_updated(api, dictionary):
    first, second = b"word,synonyms\nlorry,truck\nlift,elevator\n", b"word,synonyms\nlorry,truck\n"

    preview = upload(api, first, name="uk.csv", dry_run=True).json()
    assert [pair["a"] for pair in preview["diff"]["added"]] == ["elevator", "lorry"]
    assert (preview["revision"], preview["format"], "lorry" in dictionary) == (None, "csv", False)

    upload(api, first, name="uk.csv", reason="British words").raise_for_status()
    assert dictionary.history(1)[0].reason == "British words"

    assert upload(api, second, name="uk.csv").status_code == 409
    assert "lift" in dictionary
    upload(api, second, name="uk.csv", source="uk.csv").raise_for_status()
    assert "lift" not in dictionary and "lorry" in dictionary


@pytest.mark.parametrize("name", ["../words.txt", "/words.txt", "a\\words.txt", "", "a\0"])
def test_a_name_is_never_a_path(api, name):
    response = upload(api, b"a, b", name=name)

    assert (response.status_code, "without a folder" in response.text) == (400, True)


def test_a_bad_file_is_refused_under_its_own_name(api):
    response = upload(api, b"\x00\x01\x02\xff" * 100, name="photo.txt")

    assert (response.status_code, "photo.txt" in response.json()["detail"]) == (400, True)


def test_an_upload_that_a_form_could_send_is_refused(api):
    plain = {"Content-Type": "text/plain"}

    assert api.post("import_file?name=a.txt", content=b"a, b", headers=plain).status_code == 415


@pytest.mark.parametrize("format", formats.WRITABLE)
def test_every_export_can_be_downloaded(api, dictionary, format):
    if not dictionary.language:  # Some formats have to name it.
        upload(api, b"tap, faucet", name="en.txt", language="en").raise_for_status()

    response = api.get("export_file", params={"format": format})

    assert response.status_code == 200, response.text
    assert response.headers["Content-Disposition"].startswith('attachment; filename="served.')
    assert response.content


def test_a_download_is_the_export(api, dictionary, tmp_path):
    dictionary.export_file(tmp_path / "out.dat")

    archive = ZipFile(BytesIO(api.get("export_file", params={"format": "mythes"}).content))

    assert sorted(archive.namelist()) == ["served.dat", "served.idx"]
    diff = diff_files(tmp_path / "out.dat", archive.extract("served.dat", tmp_path))
    assert (diff.added, diff.removed) == ((), ())
