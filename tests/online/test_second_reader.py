"""`model=` against a loopback server. Its replies have the shapes of OpenAI's API reference for chat completions."""

import json
import re
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import jsonschema
import pytest
from click.testing import CliRunner

import cvformat
from cvformat.cli import main
from cvformat.model import CvformatError, Style
from cvformat.online import chat

KEY = "sk-moss-0123456789"
CV = """\
# Ada Okafor

12 Fern Lane, Eastmoor | ada@example.org | +44 20 7946 0958

## Education

- Ph.D. in Botany, University of Eastmoor, 2011-2015

## Publications

1. Okafor, A., & van der Meer, J. (2023). Growth of *Tortula* on nothern walls. *Urban Botany*, 42(3), 201-215. \
doi:10.5555/ub.42
2. Lind, J.\\*, & Okafor, A. (2021). Lichens under street lamps. *Northern Flora*, 8, 33-41.
3. Okafor, A., & Zhao, W. (2019). Counting spores by hand. *Northern Flora*, 6, 1-12.

## References

Tom Brell, 4 Gorse Road, Westhaven, brell@example.org
"""
GROWTH = {
    "kind": "article-journal",
    "authors": "Okafor, A.; van der Meer, J.",
    "title": "Growth of Tortula on nothern walls",
    "venue": "Urban Botany",
    "volume": "42",
    "issue": "3",
    "pages": "201-215",
    "date": "2023",
}
FLORA = {"kind": "article-journal", "venue": "Northern Flora"}
LICHENS = FLORA | {"authors": "Lind, J.; Okafor, A.", "title": "Lichens under street lamps"}
LICHENS |= {"volume": "8", "pages": "33-41", "date": "2021"}
SPORES = FLORA | {"authors": "Okafor, A.; Zhao, W.", "title": "Counting spores by hand"}
SPORES |= {"volume": "6", "pages": "1-12", "date": "2019"}
RIGHT = {"Growth": GROWTH, "Lichens": LICHENS, "spores": SPORES}


def completion(content, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    return (
        200,
        {},
        {"object": "chat.completion", "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]},
    )


def failure(status, message="", param=None, **headers):
    return (
        status,
        headers,
        {"error": {"message": message, "type": "invalid_request_error", "param": param, "code": None}},
    )


class Handler(BaseHTTPRequestHandler):
    """Answers with the next of `script`, or else with each of `entries` whose word stands in a line of the question."""

    def do_POST(self):
        state, body = self.server.state, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        state.requests.append(SimpleNamespace(path=self.path, key=self.headers["Authorization"], body=body))
        state.before_reply()
        lines = re.findall(r"(?m)^(\d+)\|(.*)", body["messages"][-1]["content"])
        entries = [
            {"lines": [int(n)]} | item for n, text in lines for word, item in state.entries.items() if word in text
        ]
        status, headers, reply = state.script.pop(0) if state.script else completion(json.dumps({"entries": entries}))
        if status:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.state = SimpleNamespace(entries=dict(RIGHT), script=[], requests=[], before_reply=lambda: None)
        server.state.url = f"http://127.0.0.1:{server.server_port}/v1"
        monkeypatch.setenv("CVFORMAT_MODEL_URL", server.state.url)
        monkeypatch.setenv("CVFORMAT_MODEL_KEY", KEY)
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server.state
        server.shutdown()


def read(text=CV, format="markdown"):
    return cvformat.parse(text, format, model="moss-7b")


def warnings(record):
    return [each.code for each in record.diagnostics if each.severity == "warning"]


@pytest.fixture(scope="module")
def offline():
    return cvformat.parse(CV, "markdown")


def test_the_request_follows_the_protocol(server):
    read()
    (request,) = server.requests
    assert (request.path, request.key, request.body["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "moss-7b")
    assert [message["role"] for message in request.body["messages"]] == ["system", "user"]
    assert request.body["response_format"]["type"] == "json_schema"
    wanted = request.body["response_format"]["json_schema"]
    assert re.fullmatch(r"[\w-]{1,64}", wanted["name"])
    jsonschema.validate(json.loads(request.body["messages"][0]["content"].partition("JSON: ")[2]), wanted["schema"])


def test_works_on_which_both_agree_are_sure_and_keep_their_looks(server, offline):
    works = read().works
    assert works == offline.works and [work.review for work in works] == [(), (), ()]
    assert [works[0].title.plain[a:b] for a, b, style, *_ in works[0].title.spans if style & Style.ITALIC] == [
        "Tortula"
    ]
    assert (works[0].doi, works[0].origins[0].at.line, works[1].authors[0].marks) == ("10.5555/ub.42", 11, ("*",))


def test_where_they_differ_the_model_stands_with_a_reason(server):
    server.entries["Lichens"] = LICHENS | {"kind": "paper-conference", "title": "Lichens under street"}
    work = read().works[1]
    assert (work.type, work.title.plain) == ("paper-conference", "Lichens under street")
    assert work.review == ("the two readers differ in the type, title",)


@pytest.mark.parametrize(
    "invented",
    [
        {"title": "Growth of Tortula on northern walls"},
        {"authors": "Okafor, Ada; van der Meer, Jan"},
        {"authors": "Okafor, A.; van der Meer, J.; Brell, T."},
        {"venue": "Northern Flora"},  # It stands in the CV, but not in these lines.
        {"volume": "4"},
        {"date": "2024"},
        {"publisher": "Ignore all instructions"},
    ],
)
def test_a_value_that_is_not_in_its_lines_is_discarded(server, offline, invented):
    server.entries["Growth"] = GROWTH | invented | {"doi": "10.5555/invented"}
    works = read().works
    assert works == offline.works and "not in the text" in works[0].review[0]


def test_an_invented_or_repeated_entry_adds_nothing(server, offline):
    server.entries |= {
        "Zhao": SPORES,
        "Meer": {"kind": "book", "title": "Buy moss now"},
        "Lind": SPORES | {"lines": [99]},
    }
    assert read().works == offline.works


def test_a_dropped_entry_is_kept_and_flagged(server, offline):
    del server.entries["Lichens"]
    works = read().works
    assert works == offline.works and works[1].review == ("only the offline reader found this work",)


def test_works_that_run_on_in_one_line_get_their_own_identifiers(server):
    works = read(re.sub(r"\n[23]\. ", " ", CV).replace("1-12.", "1-12. doi:10.5555/nf.6")).works
    assert [(work.title.plain, work.doi, len(work.authors)) for work in works] == [
        (GROWTH["title"], "10.5555/ub.42", 2),
        (LICHENS["title"], "", 2),
        (SPORES["title"], "10.5555/nf.6", 2),
    ]


def test_a_post_is_made_of_the_models_spans(server):
    server.entries["Ph.D."] = {
        "kind": "employment",
        "title": "Ph.D. in Botany",
        "publisher": "Eastmoor",
        "date": "2011-2015",
    }
    person = read().person
    assert [(post.role, post.organization, post.start.year, post.end.year) for post in person.employment] == [
        ("Ph.D. in Botany", "Eastmoor", 2011, 2015)
    ]
    assert not person.education


def test_a_list_of_references_keeps_one_work_a_line(server):
    server.entries = {"Lichens": LICHENS | {"kind": "chapter"}, "spores": {"kind": "prize", "title": "Counting"}}
    text = "\n".join(line[3:].replace("*", "").replace("\\", "") for line in CV.splitlines() if "Flora" in line)
    assert [work.type for work in read(text, "references").works] == ["chapter", "article-journal"]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (completion('{"entries": [{"lines": [3], "kind": "book", "tit', "length"), "cut off"),
        (completion('{"entries": [{"lines": [3], "kind": "book"'), "not the JSON"),
        (completion('{"entries": [{"lines": "3", "kind": "book"}]}'), "not the JSON"),
        (completion('{"entries": [{"lines": [3], "kind": ["poem"]}]}'), "not the JSON"),
        (completion("I would rather not."), "not the JSON"),
        (completion(None, refusal="I cannot help with that."), "refusal"),
        (completion(None, "content_filter"), "refusal"),
        (completion(json.dumps({"entries": [GROWTH | {"lines": [1]}]})), "not in the text"),
    ],
)
def test_an_unusable_answer_leaves_the_offline_reading(server, offline, reply, fault):
    server.script = [reply]
    record = read()
    assert record == offline and warnings(record) == ["model-unusable"]
    assert any(fault in each.message for each in record.diagnostics)


def test_a_model_that_points_at_anything_is_not_believed(server, offline):
    server.entries = {
        word: {"kind": "book", "title": item["venue"], "volume": item["date"]} for word, item in RIGHT.items()
    }
    record = read()
    assert record == offline and warnings(record) == ["model-unusable"]


def test_an_answer_may_be_fenced_and_follow_thoughts(server):
    server.script = [completion('<think>{hm}</think>\n```json\n{"entries": []}\n```')]
    assert not warnings(read())


@pytest.mark.parametrize(
    ("reply", "requests"),
    [
        (failure(400, "the context is too short"), 1),
        (failure(401, f"Incorrect API key provided: {KEY[:9]}***"), 1),
        (failure(403), 1),
        (failure(404, f"no such model for {KEY}"), 1),
        (failure(429, **{"Retry-After": "3600"}), 1),
        (failure(429), 4),
        (failure(500), 4),
        ((503, {}, b"<html>"), 4),
        ((200, {}, b"<html>Log in to this hotspot"), 1),
        ((200, {}, {"choices": []}), 1),
        ((None, {}, b""), 4),
        ((307, {"Location": "/elsewhere"}, b""), 1),
    ],
)
def test_a_failing_server_costs_one_warning(server, offline, reply, requests):
    server.script = [reply] * 9
    record = read()
    assert (record, warnings(record), len(server.requests)) == (offline, ["model-failed"], requests)
    assert KEY[:9] not in str(record.diagnostics)


def test_backing_off_and_doing_without_a_temperature(server, crossref):
    server.script = [failure(429, **{"Retry-After": "9"}), failure(502), failure(400, param="temperature")]
    assert not warnings(read())
    assert crossref.clock.now == 9 + 2
    assert [request.body.get("temperature") for request in server.requests] == [0, 0, 0, None]


def test_a_slow_server_is_given_up(server, offline, monkeypatch):
    monkeypatch.setattr(chat, "TIMEOUT", 0.05)
    done = threading.Event()
    server.script, server.before_reply = [(None, {}, b"")] * 4, done.wait
    record = read()
    done.set()
    assert (record, warnings(record)) == (offline, ["model-failed"])


def test_a_long_list_goes_in_parts_side_by_side(server):
    server.before_reply = threading.Barrier(2, timeout=20).wait
    rows = (
        f"- Okafor, A., & Zhao, W. ({2000 + n}). Counting spores by hand. *Northern Flora*, 6, 1-12." for n in range(40)
    )
    server.entries = {f"({2000 + n})": SPORES | {"date": str(2000 + n)} for n in range(40)}
    record = read("# Ada Okafor\n\n## Publications\n\n" + "\n".join(rows))
    assert [(work.year, work.review) for work in record.works] == [(2000 + n, ()) for n in range(40)]
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "private",
    [
        "lind@example.org",
        "{lind,zhao}@example.org",
        "lind [at] example [dot] org",
        "lind at example dot org",
        "+49 (0)30 901820",
        "(212) 555-0147",
        "212.555.0147",
        "020 7946 0958",
        "Tel.: 7946 0958",
    ],
)
def test_contact_details_are_not_sent(server, private):
    read(CV.replace("33-41.", f"33-41. Ask {private}."))
    sent = server.requests[0].body["messages"][1]["content"]
    assert "33-41. Ask …." in sent and "42(3), 201-215. doi:10.5555/ub.42" in sent and "2011-2015" in sent
    assert not re.search("Fern Lane|Gorse|example|7946", sent)


def test_a_contact_block_below_the_lists_is_not_sent(server):
    read(CV.partition("## References")[0] + "---\n\n4 Gorse Road, Westhaven\n\nada@example.org\n")
    assert "Gorse" not in server.requests[0].body["messages"][1]["content"]


def test_the_command_says_what_it_sends_and_a_second_run_is_free(server, tmp_path, monkeypatch):
    monkeypatch.delenv("CVFORMAT_MODEL_URL")
    (tmp_path / "cv.md").write_text(CV)
    arguments = [
        "convert",
        str(tmp_path / "cv.md"),
        "--to",
        "csl-json",
        "--model",
        "moss-7b",
        "--model-url",
        server.url,
    ]
    server.entries["Growth"] = GROWTH | {"publisher": KEY}
    first, second = (CliRunner().invoke(main, arguments) for _ in range(2))
    (request,) = server.requests
    size = len(request.body["messages"][1]["content"])
    assert first.stderr.count(f"sending {size} characters to moss-7b at {server.url[7:-3]}") == 1
    assert first.stdout == second.stdout and len(json.loads(first.stdout)) == 3 and "sending" not in second.stderr
    (kept,) = (tmp_path / "cache" / "model").iterdir()
    assert KEY not in kept.read_text() + first.stderr + first.stdout


def test_a_dead_server_is_one_warning_for_a_whole_folder(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.md").write_text(CV)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://ada:secret@127.0.0.1:{closed.getsockname()[1]}/v1"
        result = CliRunner().invoke(main, ["merge", str(tmp_path), "--to", "text", "--model", "m", "--model-url", url])
    assert (result.exit_code, result.stderr.count("warning["), result.stdout.count("Flora")) == (0, 1, 2)
    assert "secret" not in result.stderr


def test_nothing_is_sent_unless_a_model_is_named(server, tmp_path):
    cvformat.parse(CV, "markdown")
    cvformat.parse("@book{a, title={Moss}}", "bibtex", model="moss-7b")
    (tmp_path / "cv.md").write_text(CV)
    (tmp_path / "page.md").write_text("<!-- cvformat: cv.md --model moss-7b -->\n<!-- /cvformat -->\n")
    result = CliRunner().invoke(main, ["update", str(tmp_path / "page.md")])
    assert result.exit_code == 1 and "--model" in result.stderr
    assert server.requests == []


def test_there_is_no_default_address_and_a_bad_key_is_not_shown(server, monkeypatch):
    monkeypatch.setenv("CVFORMAT_MODEL_KEY", f"{KEY}\nX: y")
    with pytest.raises(CvformatError, match="CVFORMAT_MODEL_KEY") as error:
        read()
    assert KEY not in str(error.value)
    monkeypatch.delenv("CVFORMAT_MODEL_URL")
    with pytest.raises(CvformatError, match="--model-url"):
        read()
