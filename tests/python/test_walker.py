import pathlib
import re
import signal

import pytest

import strider

SOURCE = pathlib.Path(__file__).parents[2]


def test_a_champions_score_repeats(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = strider.evolve(generations=2, seed=1)
    walker = strider.Walker(result.folder)
    assert walker.score().mean == result.value
    assert strider.Walker.parse(walker.programs("sexpr")).score().mean == result.value
    with pytest.raises(strider.InputError, match="gravity"):
        strider.Walker(result.folder, gravty=3)


def test_pictures_show_inline_and_leave_ctrl_c_alone(tmp_path):
    walker = strider.Walker("sprinter")
    assert "data:image/svg+xml;base64," in walker._repr_html_()
    assert walker.replay(length=0.2).data.startswith(b"GIF89a")
    picture = strider.race(walker, strider.Walker("hopper"), out=tmp_path / "race.png")
    assert (tmp_path / "race.png").read_bytes() == picture.data
    assert picture.data.startswith(b"\x89PNG")
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/python.md").read_text(), re.DOTALL)
    code = re.sub(r'time="\w+"', "time=0.5", "\n".join(blocks))
    names = {}
    exec(code, names)  # noqa: S102
    assert names["walker"].score(4).mean != 0
