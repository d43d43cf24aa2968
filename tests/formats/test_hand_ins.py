"""Which student a file belongs to, in the layouts of learning platforms and of teachers."""

import pytest
from handing_in import notebook, write_files, zipped

from plopp_widget.formats.hand_ins import read_hand_ins
from plopp_widget.teaching.notebooks.writing import source_names

FILL, COUNT = "05-flood-fill.ipynb", "06-combinatorics.ipynb"
LAYOUTS = {
    "Moodle": {
        "Ada Roth": [
            f"Ada Roth_1_assignsubmission_file/{FILL}",
            "Ada Roth_1_assignsubmission_file/lib/mine.py",
            "Ada Roth_1_assignsubmission_onlinetext/onlinetext.html",
        ],
        "Ben": [f"Ben_2_assignsubmission_file_{FILL}", "Ben_2_assignsubmission_file_/b.7z"],
        "Cem (3)": [f"Cem_3_assignsubmission_file/{FILL}"],
        "Cem (4)": [f"Cem_4_assignsubmission_file/{FILL}"],
        "Dana": ["Dana_5_assignsubmission_file/"],
        "Eli": [f"Eli - {FILL}"],
    },
    "two assignments of Moodle": {
        "Ada": [
            "one/Ada_1_assignsubmission_file/a.ipynb",
            "two/Ada_8_assignsubmission_file/a.ipynb",
        ],
        "Ben": ["two/Ben_9_assignsubmission_file/a.ipynb"],
    },
    "Canvas": {
        "rothada": [f"rothada_101_90001_{FILL}", "rothada_LATE_101_90002_mine.ipynb"],
        "wuben": ["wuben_102_90003_scan.pdf", f"late/wuben_LATE_102_90004_{COUNT}"],
    },
    "folders inside a folder": {
        "Roth_Ada_ar_17": [f"Task/In/Roth_Ada_ar_17/{FILL}", "Task/In/Roth_Ada_ar_17/v2/b.ipynb"],
        "Wu_Ben_bw_18": ["Task/In/Wu_Ben_bw_18/scan.pdf"],
        "Xu_Cem_cx_19": ["Task/In/Xu_Cem_cx_19/"],
    },
    "one student": {"Ada": [f"Ada/{FILL}", "Ada/final.ipynb", "Ada/mine.py"]},
    "all notebooks": {
        "Ada": [f"Ada/{name}.ipynb" for name in source_names()],
        "Ben": ["Ben/try.ipynb", "Ben/better.ipynb", "Ben/best.ipynb"],
    },
    "loose files": {
        FILL: [FILL],
        "05-flood-fill (1).ipynb": ["05-flood-fill (1).ipynb"],
        "Ada Roth": [
            f"Ada Roth - {FILL}",
            "Ada Roth - gravity (1).ipynb.json",
            f"ada_roth_{COUNT}",
        ],
        "Ben": ["06-combinatorics-Ben-Copy1.ipynb", "Floodfill Ben.pdf"],
        "Jörg": [f"Jo\u0308rg - {FILL}", f"Jörg - {COUNT}"],
        "student 1": ["student 1.ipynb"],
        "student 2": ["student 2.ipynb"],
    },
    "a folder for each lesson": {
        "ada": ["05-flood-fill/ada.ipynb", "Lektion 2/ada.ipynb"],
        "ben": ["05-flood-fill/ben.ipynb"],
    },
    "a folder for each class": {f"s{n}": [f"room {n // 8}/s{n}.ipynb"] for n in range(16)},
    "latecomers": {
        "Ada": [f"Ada - {FILL}"],
        "Ben Wu": [f"Ben Wu/Ben - {FILL}", f"Ben Wu/Ben W - {COUNT}"],
        "Cem": [f"late/Cem - {FILL}"],
        "Dora": [f"late/Dora - {FILL}"],
    },
    "the teacher's own notebooks": {
        name: [f"{name}/{task}.ipynb" for task in ("gravity", "sorting", "loops", "lists")]
        + [f"{name}/week {week}/a.ipynb" for week in range(9)]
        for name in ("Ada", "Ben")
    },
    "Teams": {
        name: [f"Work/{kind} files/{name}/Task/a.ipynb" for kind in ("Submitted", "Working")]
        for name in ("Ada", "Ben")
    },
    "the task first": {name: [f"gravity - {name}.ipynb"] for name in ("Ada", "Ben", "Cem")},
    "the task first, in folders": {
        name: [f"{name}/gravity - {name}.ipynb", f"{name}/loops - {name}.ipynb"]
        for name in ("Ada", "Ben")
    },
    "one student with many tasks": {
        "Ada": [f"Ada - {task}.ipynb" for task in ("05-flood-fill", "gravity", "loops", "lists")],
        "Ben": [f"Ben - {FILL}"],
    },
    "small classes": {name: [f"7{'ab'[n // 2]}/{name}/{FILL}"] for n, name in enumerate("ABCD")},
    "dates and times": {
        "Ada": ["Ada/floodfill_20240101_1200_v2.ipynb"],
        "Ben": ["Ben/IMG_20240101_120000_1.jpg", f"Ben/{FILL}"],
    },
}


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_each_file_goes_to_its_student(tmp_path, layout, as_zip):
    names = [name for names in layout.values() for name in names]
    contents = {name: notebook() if ".ipynb" in name else "" for name in names}
    write_files(tmp_path, {"class.zip": zipped(contents)} if as_zip else contents)
    hand_ins = read_hand_ins(tmp_path / "class.zip" if as_zip else tmp_path)
    assert {each.student: {file.name for file in each.files} for each in hand_ins} == {
        student: {name for name in names if not name.endswith("/")}
        for student, names in layout.items()
    }


def test_a_students_own_zip_file_is_a_folder_and_so_is_the_platforms(tmp_path):
    own = zipped({FILL: notebook()})
    platform = zipped({"Ben_7_assignsubmission_file/work.zip": own})
    contents = {"Ada.zip": own, "course.zip": platform, "dora_104_5005_work.zip": own}
    hand_ins = read_hand_ins(write_files(tmp_path, contents))
    assert [(each.student, len(each.files), each.moodle_prefix) for each in hand_ins] == [
        ("Ada", 1, ""),
        ("Ben", 1, "Ben_7_assignsubmission_file_"),
        ("dora", 1, ""),
    ]


@pytest.mark.parametrize(
    ("folder", "names", "is_mixed"),
    [
        ("Gruppe A", ["ada.ipynb", "ben.ipynb"], True),
        ("Gruppe A", [f"05-flood-fill ({n}).ipynb" for n in range(4)], True),
        ("Gruppe A", [f"Ada/{FILL}", f"Ben/{FILL}"], True),
        ("Ada", [FILL, f"Ada - {FILL}", f"Ada - {FILL} (1).txt"], False),
        ("Ada_1_assignsubmission_file", ["try.ipynb", "final.ipynb"], False),
    ],
)
def test_a_folder_that_may_hold_several_students_is_noticed(tmp_path, folder, names, is_mixed):
    contents = {f"{folder}/{name}": notebook() for name in names} | {"Zoe/": ""}
    hand_in, _ = read_hand_ins(write_files(tmp_path, contents))
    assert hand_in.may_be_mixed(hand_in.files) == is_mixed
