import pytest

from spellfix.editing.marked import MarkedText
from spellfix.errors import SettingsError
from spellfix.project.workspace import Options

SECRET, TEXT = "flumoxifier\n", "We start the flumoxifeir.\n"


@pytest.fixture(params=["in git", "without git"])
def project(request, write, tmp_path):
    write({"secret.txt": SECRET, "p/a.md": TEXT, "p/spellfix.toml": ""})
    if request.param == "in git":
        write({"p/.git/config": SECRET})
    return tmp_path / "p"


@pytest.mark.parametrize(
    "setting",
    [
        'word-lists = ["../secret.txt"]',
        'word-lists = ["../missing.txt"]',
        'word-lists = ["TOP/secret.txt"]',
        'word-lists = ["~/secret.txt"]',
        'word-lists = ["link.txt"]',
        'word-lists = ["up/secret.txt"]',
        'word-lists = [".git/config"]',
        'deep = true\ndeep-model = "../model"',
        'deep = true\ndeep-model = "model"',
    ],
)
def test_settings_name_nothing_outside_the_project(run, project, tmp_path, setting):
    (project / "spellfix.toml").write_text(setting.replace("TOP", str(tmp_path)))
    (project / "model").mkdir()
    for link in "link.txt", "model/vocab.txt":
        (project / link).symlink_to(tmp_path / "secret.txt")
    (project / "up").symlink_to("..")
    done = run("check", "a.md", cwd="p", HOME=str(tmp_path))
    assert (done.returncode, done.stdout, "leads outside" in done.stderr) == (2, "", True)


@pytest.mark.parametrize("target", ["../secret.txt", "../missing.txt", ".git/config"])
def test_no_word_is_added_through_a_link_that_leads_outside(run, project, target):
    (link := project / "spellfix-words.txt").symlink_to(target)
    before = link.exists() and link.read_text()
    for action in ["add", "word"], ["remove", "flumoxifier"], ["list"]:
        done = run("words", *action, cwd="p")
        assert (done.returncode, done.stdout, "leads outside" in done.stderr) == (2, "", True)
    assert (link.exists() and link.read_text()) == before


def test_an_editor_gets_no_list_that_leads_outside(project):
    (text := MarkedText(str(project / "a.md"), TEXT, Options())).configure()
    (project / "spellfix-words.txt").symlink_to("../secret.txt")
    with pytest.raises(SettingsError, match="leads outside"):
        text.word_list(personal=False)


@pytest.mark.parametrize("name", ["spellfix-words.txt", "spellfix.toml"])
def test_a_link_that_leads_outside_is_not_read(run, project, name):
    (project / name).unlink(missing_ok=True)
    (project / name).symlink_to("../secret.txt")
    done = run("check", "p")
    assert (done.returncode, done.stdout, "leads outside" in done.stderr) == (2, "", True)


def test_the_user_may_name_any_list(run, project):
    done = run("check", "a.md", "--word-list", "../secret.txt", "--min-confidence", 0, cwd="p")
    assert "→ flumoxifier" in done.stdout


def test_paths_and_links_may_lead_anywhere_in_the_repository(run, found, git, write, tmp_path):
    write({"a.txt": "recieve", "b.txt": "", "d/spellfix.toml": 'word-lists = ["../a.txt"]'})
    write({"d/a.md": "We recieve it in a seperate box."})
    (tmp_path / "d/spellfix-words.txt").symlink_to("../b.txt")
    run("words", "add", "seperate", cwd="d")
    assert (found("d/a.md"), (tmp_path / "b.txt").read_text()) == ([], "seperate\n")
