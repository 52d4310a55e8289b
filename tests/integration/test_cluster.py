"""A standalone master with two workers, and a Connect server, on loopback. These need `--thorough`."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import pyspark
import pytest

from assets.java import prepare_environment

SPARK = Path(pyspark.__file__).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def serve(tmp_path, request):
    if not request.config.getoption("thorough"):
        pytest.skip("needs --thorough")
    prepare_environment(tmp_path / "spark")
    # Executors must get heer's code from the warehouse. This hides the installed one.
    (tmp_path / "decoy").mkdir()
    (tmp_path / "decoy" / "heer_ops.py").write_text("raise ImportError('not the shared copy')")
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path / "decoy"),
        "SPARK_HOME": str(SPARK),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "HF_HOME": str(tmp_path / "no models"),
    }
    servers = []

    def start(script, *arguments, port):
        command = [SPARK / "bin" / script, *map(str, arguments)]
        servers.append(subprocess.Popen(command, env=environment, cwd=tmp_path, start_new_session=True))
        while servers[-1].poll() is None:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return
            time.sleep(0.2)
        pytest.fail(f"{command} ended")

    yield start
    for server in servers:
        os.killpg(server.pid, signal.SIGKILL)


def standalone(serve, folder):
    port = free_port()
    master = f"spark://127.0.0.1:{port}"
    on_loopback = ["--host", "127.0.0.1", "--webui-port", 0]
    serve("spark-class", "org.apache.spark.deploy.master.Master", *on_loopback, "--port", port, port=port)
    for number in (1, 2):
        own = [
            "--port",
            port := free_port(),
            "--cores",
            1,
            "--memory",
            "1g",
            "--work-dir",
            folder / str(number),
        ]
        serve("spark-class", "org.apache.spark.deploy.worker.Worker", *on_loopback, *own, master, port=port)
    return master


def connect(serve, folder):
    port = free_port()
    binding = [
        "--conf",
        "spark.connect.grpc.binding.address=127.0.0.1",
        "--conf",
        f"spark.connect.grpc.binding.port={port}",
    ]
    server = ["--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "--master", "local[2]"]
    serve("spark-submit", *server, *binding, "--conf", "spark.ui.enabled=false", port=port)
    return f"sc://127.0.0.1:{port}"


@pytest.mark.parametrize("start_cluster", [standalone, connect])
def test_a_cluster_gives_the_tables_of_local_mode(
    start_cluster, serve, small_project, undisturbed, contents, heer, tmp_path
):
    settings = f'master = "{start_cluster(serve, tmp_path)}"\ncores = 2\n'
    settings += 'settings = { "spark.sql.parquet.compression.codec" = "gzip" }\n'
    remote = small_project(tmp_path / "remote", settings)

    result = heer("-C", remote.root, "run", "--through", remote.settings.first_day)

    assert result.returncode == 0, result.stderr[-3000:]
    edges = [
        {
            key: rows
            for key, rows in contents(each).items()
            if key[1].endswith("_edges") and key[0] != "2025-03-02"
        }
        for each in (undisturbed, remote)
    ]
    assert edges[0] == edges[1] and len(edges[0]) == 10
    assert list(remote.warehouse.root.glob("tables/word_word_edges/*/*.gz.parquet"))


def test_a_master_that_does_not_answer_is_named(small_project, heer, tmp_path):
    project = small_project(tmp_path / "project", f'master = "sc://127.0.0.1:{free_port()}/;token=secret"\n')
    result = heer("-C", project.root, "run")
    assert (
        result.returncode == 1
        and "No Spark answers at 127.0.0.1" in result.stderr
        and "secret" not in result.stderr
    )
