import pytest
from distributed import LocalCluster
from polars.testing import assert_frame_equal

from ontolink import Workspace
from ontolink.stores.connections import Connections
from tests.world import fill


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_two_dask_workers_give_the_local_links(embedded, tmp_path):
    fill(embedded, tmp_path).align("pr", "ti", "di")
    spread = Workspace(tmp_path / "spread", connections=Connections())
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        scheduler = cluster.scheduler_address
        spread.load(tmp_path / "pr.obo", tmp_path / "ti.obo")
        spread.index(tmp_path / "documents.jsonl", scheduler=scheduler)
        spread.load(tmp_path / "di.obo", scheduler=scheduler)
        spread.align("pr", "ti", "di", scheduler=scheduler)
        assert cluster.scheduler.n_tasks > 6
    assert_frame_equal(spread.links(), embedded.links(), check_exact=True)
