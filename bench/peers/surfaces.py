"""One surface in PyKrige, and a model of strata in GemPy: surfaces.py PEER JOB INPUT_JSON."""

import json
import sys
from time import perf_counter

import numpy as np

job, given = sys.argv[2], json.loads(sys.argv[3])
contacts, points = (np.loadtxt(given[name], delimiter=",", skiprows=1) for name in ("contacts", "points"))
side, parts = given["side"], given["parts"]


def timed(work):
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def surface():
    from pykrige.ok import OrdinaryKriging

    x, y, z, _ = contacts[contacts[:, 3] == 0].T
    centres = (np.arange(given["nodes"]) + 0.5) * side / given["nodes"]
    options = {"backend": "C", "n_closest_points": given["neighbours"]}
    fitting, kriging = timed(lambda: OrdinaryKriging(x, y, z, variogram_model="spherical"))
    seconds, _ = timed(lambda: kriging.execute("grid", centres, centres[::parts], **options))
    return fitting + parts * seconds, kriging.execute("points", points[:, 0], points[:, 1], **options)[0]


def strata():
    import gempy as gp

    np.seterr(over="ignore")

    names = [f"Base {int(surface)}" for surface in contacts[:, 3]]
    ids = {name: number for number, name in enumerate(sorted(set(names)))}

    def model_of(resolution):
        tops = gp.data.SurfacePointsTable.from_arrays(*contacts[:, :3].T, names, name_id_map=ids)
        # It needs one orientation, and the beds are level on the whole.
        level = [np.array([value]) for value in (*contacts[:, :3].mean(axis=0), 0.0, 0.0, 1.0)]
        dips = gp.data.OrientationsTable.from_arrays(*level, names[:1], name_id_map=ids)
        model = gp.create_geomodel(
            extent=[0, side, 0, side, *given["levels"]],
            resolution=resolution,
            structural_frame=gp.data.StructuralFrame.from_data_tables(tops, dips),
        )
        model.interpolation_options.mesh_extraction = False
        return model

    def build(resolution):
        return timed(lambda: gp.compute_model(model_of(resolution)))[0]

    columns, rows, layers = given["size"]
    solving = min(build([2, 2, 2]) for _ in range(2))
    seconds = solving + parts * (build([columns, rows // parts, layers]) - solving)
    return seconds, np.rint(gp.compute_model_at(model_of([2, 2, 2]), points)) - 1


seconds, values = {"surface": surface, "strata": strata}[job]()
print(json.dumps({"seconds": seconds, "values": np.asarray(values).tolist()}))
