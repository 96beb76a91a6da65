"""`nearword lsp`, run as an editor runs it, with pytest-lsp's client."""

import asyncio
import json
import os
import subprocess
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
COMMAND = str(Path(sys.executable).with_name("nearword"))
LITERALS = types.CodeActionClientCapabilities(
    code_action_literal_support=types.ClientCodeActionLiteralOptions(
        types.ClientCodeActionKindOptions([])
    )
)


def capable(hover=None, code_action=LITERALS, **others):
    document = types.TextDocumentClientCapabilities(hover=hover, code_action=code_action)
    return types.ClientCapabilities(text_document=document, **others)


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
async def editing(path, capabilities=None, options=(), **environment):
    client = make_test_lsp_client()
    command = [COMMAND, "lsp", *(["--db", path] if path else []), *options]
    await client.start_io(*map(str, command), env=os.environ | environment)
    try:
        async with asyncio.timeout(120):
            capabilities = capabilities or capable()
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
    general = types.GeneralClientCapabilities(position_encodings=["utf-8"])
    capabilities = capable(hover, general=general)
    async with editing(example.path, capabilities) as editor:
        editor.open("🙂 big")
        found = await editor.hover(0, 5)
        assert found.range == span(0, 5, 8)
        assert found.contents.value == "big\n\n1. huge, large\n2. grown\n\nOpposites: small"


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
        alone = 'Insert "donated", then mend the grammar yourself'
        assert alone not in await editor.actions(0, 5)
        both = {'Replace "give up" with "quit"', alone}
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
        (undo,) = (title for title in await editor.actions(0, 1) if title.startswith("Undo: "))
        await editor.run(undo, 0, 1)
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


async def test_a_failed_first_build_is_told_once(tmp_path):
    (tmp_path / "file").touch()
    async with editing(None, XDG_DATA_HOME=str(tmp_path / "file"), HOME=str(tmp_path)) as editor:
        editor.open("big")
        for _ in range(3):
            assert await editor.hover(0, 0) is None
        building, failed = editor.messages
        assert "Building" in building and "could not be built" in failed


async def test_edits_name_the_version_that_they_are_for(example):
    edits = types.WorkspaceEditClientCapabilities(document_changes=True)
    workspace = types.WorkspaceClientCapabilities(workspace_edit=edits)
    async with editing(example.path, capable(workspace=workspace)) as editor:
        editor.open("big")
        editor.type(span(0, 0, 0), "so ")
        edit = (await editor.actions(0, 4))['Replace with "large"'].edit
        (change,) = edit.document_changes
        assert (change.text_document.version, change.edits[0].new_text) == (2, "large")
        assert edit.changes is None


async def test_an_editor_that_takes_only_commands_is_asked_to_make_the_edit(example):
    workspace = types.WorkspaceClientCapabilities(apply_edit=True)
    async with editing(example.path, capable(code_action=None, workspace=workspace)) as editor:
        asked = []

        @editor.client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply(params):
            asked.extend(params.edit.changes[URI])
            return types.ApplyWorkspaceEditResult(True)

        editor.open("big")
        assert {type(each) for each in (await editor.actions(0, 0)).values()} == {types.Command}
        await editor.run('Replace with "large"', 0, 0)
        assert asked == [types.TextEdit(span(0, 0, 3), "large")]


async def test_each_document_uses_the_store_of_its_language(example, tmp_path):
    with Store.create(tmp_path / "fr.db", 64, 8, "fr") as french:
        french.add_clique(["large", "vaste"])
        french.add_clique(["maison", "demeure"])
        async with editing(example.path, options=["--db", french.path]) as editor:
            editor.open("The large one is huge")
            assert 'Replace with "big"' in await editor.actions(0, 5)
            editor.open("Une large maison\nmaison, foyer")
            assert 'Replace with "vaste"' in await editor.actions(0, 5)
            await editor.run('Add "foyer" as a synonym of "maison"', 1, 0, 13)
        assert "foyer" in french.terms() and "foyer" not in example.terms()


async def test_indented_code_in_markdown_is_left_alone(example):
    async with editing(example.path) as editor:
        editor.open("So:\n\n    big\n\n- item\n\n    big\ntext\n    big", "markdown")
        assert [bool(await editor.hover(line, 5)) for line in (2, 6, 8)] == [False, True, True]


def converse(path, *messages):
    """Send all at once, as no client library would. Gives the exit status and the replies."""
    with subprocess.Popen([COMMAND, "lsp", "--db", path], stdin=-1, stdout=-1) as server:
        replies = {}
        for batch in messages:
            for message in batch:
                body = json.dumps({"jsonrpc": "2.0", **message}).encode()
                server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()
            while not replies.keys() >= {each["id"] for each in batch if "id" in each}:
                length = int(server.stdout.readline().split(b":")[1])
                while server.stdout.readline().strip():
                    pass
                reply = json.loads(server.stdout.read(length))
                replies[reply.get("id")] = reply
    return server.returncode, replies


START = [{"id": 1, "method": "initialize", "params": {"capabilities": {}}}]
EXIT = [{"method": "exit"}]


async def test_a_command_that_commits_is_never_reported_as_cancelled(example):
    arguments = {"command": "nearword.addSynonym", "arguments": ["big", "vast"]}
    rush = [
        {"id": 2, "method": "workspace/executeCommand", "params": arguments},
        {"method": "$/cancelRequest", "params": {"id": 2}},
        {"id": 3, "method": "shutdown"},
    ]
    status, replies = converse(example.path, START, rush, [{"id": 4, "method": "shutdown"}], EXIT)
    assert (status, "error" in replies[2], "vast" in example.terms()) == (0, False, True)
    assert replies[4]["error"]["code"] == types.ErrorCodes.InvalidRequest


async def test_leaving_without_shutdown_is_status_1(example):
    status, replies = converse(example.path, [{"id": 0, "method": "shutdown"}], START, EXIT)
    assert (status, replies[0]["error"]["code"]) == (1, types.ErrorCodes.ServerNotInitialized)
