"""Reads one of our files with other people's libraries, and prints what they find as JSON."""
import json, sys
import xml.etree.ElementTree as ElementTree
import numpy
import trimesh


def solid(vertices, faces):
    vertices = numpy.array(vertices, dtype=float).reshape(-1, 3)
    mesh = trimesh.Trimesh(vertices - vertices[0], numpy.array(faces).reshape(-1, 3))
    closed = bool(mesh.is_watertight and mesh.is_winding_consistent)
    return {'closed': closed, 'volume': mesh.volume, 'corner': vertices.min(axis=0).tolist()}


def scene(path):
    meshes = trimesh.load(path, force='scene', process=False, split_objects=True, group_material=False).geometry
    return {'solids': {name: solid(mesh.vertices, mesh.faces) for name, mesh in meshes.items()}}


def dxf(path):
    import ezdxf
    from ezdxf.render import MeshBuilder
    drawing = ezdxf.readfile(path)
    found = {'errors': [error.message for error in drawing.audit().errors], 'solids': {}, 'outlines': []}
    for entity in drawing.modelspace():
        if entity.is_poly_face_mesh:
            mesh = MeshBuilder.from_polyface(entity)
            found['solids'][entity.dxf.layer] = solid([vertex.xyz for vertex in mesh.vertices], mesh.faces)
        else:
            area = ezdxf.math.area(list(entity.points()))
            found['outlines'].append({'layer': entity.dxf.layer, 'closed': entity.is_closed, 'area': area})
    return found


def ifc(path):
    import ifcopenshell.geom, ifcopenshell.util.element, ifcopenshell.util.geolocation, ifcopenshell.validate
    model = ifcopenshell.open(path)
    log = ifcopenshell.validate.json_logger()
    ifcopenshell.validate.validate(model, log, express_rules=True)
    parts = ifcopenshell.util.element.get_parts
    solids = {}
    for stratum in parts(model.by_type('IfcGeomodel')[0]):
        shape = ifcopenshell.geom.create_shape(ifcopenshell.geom.settings(), stratum)
        found = solid(shape.geometry.verts, shape.geometry.faces)
        colour = shape.geometry.materials[0].diffuse
        solids[stratum.Name] = {
            **found,
            'corner': list(ifcopenshell.util.geolocation.auto_xyz2enh(model, *found['corner']))[:3],
            'colour': '#%02x%02x%02x' % tuple(round(255 * part) for part in (colour.r(), colour.g(), colour.b())),
            'properties': ifcopenshell.util.element.get_psets(stratum),
        }
    holes = {hole.Name: sorted(part.Name for part in parts(hole)) for hole in model.by_type('IfcBorehole')}
    errors = [str(statement['message']) for statement in log.statements]
    return {'errors': errors, 'crs': model.by_type('IfcProjectedCRS')[0].Name, 'solids': solids, 'holes': holes}


def landxml(path):
    surfaces = {}
    for surface in ElementTree.parse(path).findall('.//{*}Surface'):
        points = {point.get('id'): [float(number) for number in point.text.split()] for point in surface.findall('.//{*}P')}
        faces = numpy.array([[points[corner] for corner in face.text.split()] for face in surface.findall('.//{*}F')])[:, :, [1, 0, 2]]
        areas = numpy.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])[:, 2] / 2
        surfaces[surface.get('name')] = {'area': areas.sum(), 'corner': faces.min(axis=(0, 1)).tolist()}
    return {'surfaces': surfaces}


READERS = {'obj': scene, 'glb': scene, 'dxf': dxf, 'ifc': ifc, 'xml': landxml}
print(json.dumps([READERS[path.rsplit('.', 1)[1]](path) for path in sys.argv[1:]]))
