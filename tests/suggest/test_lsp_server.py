"""`nearword lsp`, run as an editor runs it, with pytest-lsp's client."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from lsprotocol import types
from markdown_it import MarkdownIt
from pytest_lsp import make_test_lsp_client

from nearword import Store

pytestmark = pytest.mark.asyncio

URI = "file:///draft"
DRAFT = types.TextDocumentIdentifier(URI)


def span(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


class Editor:
    def __init__(self, client):
        self.client = client

    def open(self, text, language="plaintext"):
        item = types.TextDocumentItem(URI, language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, where, text):
        change = types.TextDocumentContentChangePartial(where, text)
        version = types.VersionedTextDocumentIdentifier(2, URI)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(version, [change]))

    async def hover(self, line, column):
        params = types.HoverParams(DRAFT, types.Position(line, column))
        return await self.client.text_document_hover_async(params)

    async def actions(self, line, column, end=None, only=None):
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(DRAFT, span(line, column, end or column), context)
        found = await self.client.text_document_code_action_async(params)
        return {action.title: action for action in found}

    async def edit(self, title, line, column):
        (edit,) = (await self.actions(line, column))[title].edit.changes[URI]
        return edit.range, edit.new_text

    async def run(self, title, *place):
        command = (await self.actions(*place))[title]
        params = types.ExecuteCommandParams(command.command, command.arguments)
        await self.client.workspace_execute_command_async(params)

    @property
    def messages(self):
        return [each.message for each in self.client.messages]


@asynccontextmanager
async def editing(path, capabilities=None, **environment):
    client = make_test_lsp_client()
    command = [Path(sys.executable).with_name("nearword"), *(["--db", path] if path else []), "lsp"]
    await client.start_io(*map(str, command), env=os.environ | environment)
    try:
        async with asyncio.timeout(120):
            capabilities = capabilities or types.ClientCapabilities()
            await client.initialize_session(types.InitializeParams(capabilities))
            yield Editor(client)
    finally:
        await client.shutdown_session()
        await client.stop()


async def test_positions_are_right_in_utf16_with_crlf_and_after_changes(example):
    async with editing(example.path) as editor:
        editor.open("One\u2028line\r\n🙂 big idea\r\n")
        assert await editor.edit('Replace with "large"', 1, 4) == (span(1, 3, 6), "large")

        editor.type(span(1, 0, 0), "x\r\n🚲🚲 ")
        editor.type(span(2, 8, 11), "Small")
        assert await editor.edit('Replace with "Little"', 2, 13) == (span(2, 8, 13), "Little")
        assert (await editor.hover(2, 8)).range == span(2, 8, 13)
        assert await editor.hover(0, 0) is None


async def test_the_editors_own_encoding_and_plain_text_are_used(example):
    hover = types.HoverClientCapabilities(content_format=[types.MarkupKind.PlainText])
    capabilities = types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=["utf-8"]),
        text_document=types.TextDocumentClientCapabilities(hover=hover),
    )
    async with editing(example.path, capabilities) as editor:
        editor.open("🙂 big")
        found = await editor.hover(0, 5)
        assert found.range == span(0, 5, 8)
        assert found.contents.value == "big\n\n1. grown\n2. large, huge\n\nOpposites: small"


async def test_english_is_inflected_and_completed(english):
    async with editing(None) as editor:
        editor.open("She bought two Houses.\nA *tremendous* hou", "markdown")
        assert await editor.edit('Replace with "Homes"', 0, 16) == (span(0, 15, 21), "Homes")
        mended = await editor.edit('Replace with "enormous"', 1, 5)
        assert mended == (span(1, 0, 13), "An *enormous")
        assert "**house**" in (await editor.hover(0, 16)).contents.value
        kinds = {
            action.kind
            for action in (await editor.actions(0, 16, only=["refactor.rewrite"])).values()
        }
        assert kinds == {"refactor.rewrite"}

        params = types.CompletionParams(DRAFT, types.Position(1, 18))
        first = (await editor.client.text_document_completion_async(params)).items[0]
        assert (first.text_edit.range, first.text_edit.new_text) == (span(1, 15, 18), "house")


async def test_a_selected_word_is_offered_alone_and_in_its_phrase(store):
    store.add_synonym("give up", "quit")
    store.add_synonym("give", "donate")
    async with editing(store.path) as editor:
        editor.open("they gave up")
        assert 'Replace with "donated"' not in await editor.actions(0, 5)
        both = {'Replace "give up" with "quit"', 'Replace with "donated"'}
        assert both <= (await editor.actions(0, 5, 9)).keys()


async def test_synonyms_are_added_removed_and_undone(example):
    def synonyms():
        return {each.term for each in example.neighbors("big", relation="synonym")}

    async with editing(example.path) as editor:
        editor.open("big ginormous\nbig, vast")
        await editor.run('Pick "big" to give it a synonym', 0, 1)
        await editor.run('Add "ginormous" as a synonym of "big"', 0, 6)
        await editor.run('Add "vast" as a synonym of "big"', 1, 0, 9)
        await editor.run('Remove "huge" as a synonym of "big"', 0, 1)
        assert synonyms() == {"ginormous", "vast", "large", "grown"}
        assert str(example.path) in editor.messages[-1]

        example.add_synonym("big", "great")
        assert 'Replace with "great"' in await editor.actions(0, 1)
        await editor.run("Undo: remove link big and huge", 0, 1)
        assert synonyms() == {"ginormous", "vast", "large", "grown", "huge", "great"}


async def test_dictionary_text_stays_text(store):
    terms = ["<img src=x onerror=alert(1)>", "[a](http://example.com)", "*R&amp;D* `50%`"]
    store.add_clique(["big", *terms], note="one\n\n# ![two](x)\x1b[2J", labels=["*_x_ "])
    async with editing(store.path) as editor:
        editor.open("big", "latex")
        markdown = (await editor.hover(0, 0)).contents.value
        tokens = [t for block in MarkdownIt().parse(markdown) for t in block.children or ()]
        assert {t.type.partition("_")[0] for t in tokens} == {"text", "strong", "em"}
        shown = "".join(token.content for token in tokens)
        assert all(text in shown for text in [*terms, "# ![two](x)", "*_x_"])
        assert "\x1b" not in shown

        _, inserted = await editor.edit(f'Replace with "{terms[2]}" (*_x_ )', 0, 0)
        assert inserted == r"*R\&amp;D* `50\%`"


async def test_store_errors_are_told_once_and_the_server_lives_on(tmp_path):
    async with editing(tmp_path / "later.db") as editor:
        editor.open("big, small")
        assert await editor.hover(0, 0) is None
        assert await editor.actions(0, 0) == {}
        (message,) = editor.messages
        assert "No store at" in message

        with Store.create(tmp_path / "later.db") as store:
            store.add_antonym("big", "small")
        await editor.run('Add "small" as a synonym of "big"', 0, 0, 10)
        assert "antonym" in editor.messages[-1]
        assert "Opposites: small" in (await editor.hover(0, 0)).contents.value


async def test_the_first_build_is_announced_and_does_not_block_the_editor(tmp_path):
    async with editing(None, XDG_DATA_HOME=str(tmp_path), HOME=str(tmp_path)) as editor:
        editor.open("hou")
        while not editor.messages:
            await asyncio.sleep(0.01)
        params = types.CompletionParams(DRAFT, types.Position(0, 3))
        assert await editor.client.text_document_completion_async(params) is None
        assert "Building the English store" in editor.messages[0]
    assert not list(tmp_path.rglob("english.db"))
