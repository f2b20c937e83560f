"""All that 3MF, its extensions and the slicers can say about which solid is meant."""

import zipfile
from pathlib import Path

import pytest
from cubes import BRICK_SIZE, CORNERS, TRIANGLES, assert_boxes

from gyroscene import InputError
from gyroscene.shapes.mesh import read_mesh

SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"
NAMES = f'xmlns="{SCHEMAS}/core/2015/02" xmlns:p="{SCHEMAS}/production/2015/06" xmlns:b="{SCHEMAS}/beamlattice/2017/02"'
BRICK, CORNER_OFF = (BRICK_SIZE, (0, 0, 0)), ((2, 2, 2), (1.5, 1, 1))
WHAT_GOES = ((1, 1, 0.5), (1, 0.5, 0.25), -1)


def mesh(*boxes, more=""):
    vertices = "".join(
        '<vertex x="{}" y="{}" z="{}"/>'.format(*point) for size, at in boxes for point in CORNERS * size + at
    )
    faces = (face + 8 * number for number in range(len(boxes)) for face in TRIANGLES)
    triangles = "".join('<triangle v1="{}" v2="{}" v3="{}"/>'.format(*face) for face in faces)
    return f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles>{more}</mesh>"


def model(*objects, items='<item objectid="1"/>', head=""):
    resources = "".join(
        text if text.startswith("<object") else f'<object id="{n}">{text}</object>' for n, text in enumerate(objects, 1)
    )
    return f"<model {NAMES} {head}><resources>{resources}</resources><build>{items}</build></model>"


def package(root, others=()):
    with zipfile.ZipFile("part.3mf", "w") as archive:
        link = f'<Relationship Target="/3D/Main.model" Type="{SCHEMAS}/2013/01/3dmodel"/>'
        for name, text in {
            "_rels/.rels": f"<Relationships>{link}</Relationships>",
            "3D/main.model": root,
            **dict(others),
        }.items():
            archive.writestr(name, text)
    return Path("part.3mf")


@pytest.mark.parametrize(
    ("unit", "metres"), [("micron", 1e-6), ("centimeter", 0.01), ("inch", 0.0254), ("foot", 0.3048), ("meter", 1)]
)
def test_units(unit, metres):
    assert read_mesh(package(model(mesh(BRICK), head=f'unit="{unit}"'))).volume == pytest.approx(
        6 * metres**3, rel=1e-9, abs=0
    )


def test_only_what_is_built_counts_with_its_transforms():
    objects = (
        mesh(BRICK),
        '<components><component objectid="1" transform="0 2 0 -1 0 0 0 0 1 1 0 0"/></components>',
        mesh(CORNER_OFF),
    )
    support = f'<object id="4" type="support">{mesh(CORNER_OFF)}</object>'
    items = '<item objectid="1"/><item objectid="2" transform="-1 0 0 0 1 0 0 0 1 0 0 5"/><item objectid="4"/>'
    path = package(model(*objects, support, items=items + '<item objectid="3" printable="0"/>'))
    assert "not to be printed" in assert_boxes(path, BRICK, ((2, 6, 1), (-1, 0, 5))).notes[0]


def test_objects_that_overlap_fill_their_space_once():
    items = '<item objectid="1"/><item objectid="1" transform="1 0 0 0 1 0 0 0 1 1 0 0"/>'
    assert_boxes(package(model(mesh(BRICK), items=items)), ((4, 2, 1), (0, 0, 0)))


@pytest.mark.parametrize(
    ("role", "boxes"),
    [("NegativeVolume", [BRICK, WHAT_GOES]), ("ParameterModifier", [BRICK]), ("SupportBlocker", [BRICK])],
)
def test_prusaslicers_volumes(role, boxes):
    volume = '<volume firstid="{}" lastid="{}"><metadata key="volume_type" value="{}"/></volume>'
    config = (
        f'<config><object id="1">{volume.format(0, 11, "ModelPart")}{volume.format(12, 23, role)}</object></config>'
    )
    assert_boxes(package(model(mesh(BRICK, CORNER_OFF)), {"Metadata/Slic3r_PE_model.config": config}), *boxes)


def bambu(role):
    components = "".join(f'<component p:path="/3D/Objects/a.model" objectid="{n}"/>' for n in (1, 2))
    root = model(
        f'<object id="7"><components>{components}</components></object>',
        items='<item objectid="7"/>',
        head='requiredextensions="p"',
    )
    config = (
        f'<config><object id="7"><part id="1" subtype="normal_part"/><part id="2" subtype="{role}"/></object></config>'
    )
    return package(
        root,
        {
            "3D/Objects/a.model": model(mesh(BRICK), mesh(CORNER_OFF), items=""),
            "Metadata/model_settings.config": config,
        },
    )


def test_bambu_studios_and_orcas_parts():
    assert_boxes(bambu("negative_part"), BRICK, WHAT_GOES)
    assert_boxes(bambu("modifier_part"))
    with pytest.raises(InputError, match="of the type foam_part"):
        read_mesh(bambu("foam_part"))


def test_curas_settings_meshes():
    setting = '<metadatagroup><metadata name="cura:infill_mesh">True</metadata></metadatagroup>'
    assert_boxes(
        package(model(mesh(BRICK), setting + mesh(CORNER_OFF), items='<item objectid="1"/><item objectid="2"/>'))
    )


@pytest.mark.parametrize(
    ("root", "words"),
    [
        (model(mesh(BRICK), head='requiredextensions="b"'), "requires the extension .*beamlattice"),
        (model(mesh(BRICK), head='xmlns:z="urn:acme" requiredextensions="p z"'), "requires the extension urn:acme"),
        (model(mesh(BRICK, more="<b:beamlattice/>")), "<beamlattice>"),
        *(
            (model(f"<b:{name}/>"), f"<{name}>")
            for name in ("booleanshape", "displacementmesh", "levelset", "mirrormesh")
        ),
        (model(f'<object id="1" b:meshresolution="lowres">{mesh(BRICK)}</object>'), "lowres"),
        (model('<components><component objectid="1"/></components>'), "contain themselves"),
        (model(mesh(BRICK).replace('v1="0"', 'v1="-1"')), "vertex that is not there"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_cannot_be_honoured_is_refused_by_name(root, words):
    with pytest.raises(InputError, match=f"part.3mf: .*{words}"):
        read_mesh(package(root))
