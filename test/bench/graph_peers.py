"""Times one peer on an undirected edge list with a header, and prints JSON.

Usage: python graph_peers.py igraph|paths|cusparse FILE SEED
"""
import json, random, sys, time, warnings

import numpy as np, pandas as pd

RESIDUAL = 1e-5


def timed(work):
    start = time.perf_counter()
    result = work()
    return (time.perf_counter() - start) * 1000, result


def read(path):
    """The edges, with nodes numbered from 0."""
    return pd.factorize(pd.read_csv(path, dtype="i4").to_numpy().ravel())[0].reshape(-1, 2)


def run_igraph(path):
    import igraph

    warnings.simplefilter("ignore")
    read_ms, graph = timed(lambda: igraph.Graph(edges=read(path)).simplify())

    def divide(method):
        ms, found = timed(method)
        return dict(ms=ms, modularity=found.modularity)

    extra_ms, louvain = timed(lambda: divide(graph.community_multilevel))
    return dict(
        read=dict(ms=read_ms),
        eigenvector=dict(ms=timed(graph.eigenvector_centrality)[0]),
        pagerank=dict(ms=timed(graph.pagerank)[0]),
        leiden=divide(lambda: graph.community_leiden("modularity", n_iterations=-1)),
        louvain=louvain,
        extraMs=extra_ms,
    )


def run_paths(path):
    """igraph's exact searches from every node, with the time and the highest value of each."""
    import igraph

    graph = igraph.Graph(edges=read(path)).simplify()
    pairs = (graph.vcount() - 1) * (graph.vcount() - 2) / 2
    tasks = dict(
        statistics=graph.average_path_length,
        closeness=lambda: max(graph.closeness()),
        betweenness=lambda: max(graph.betweenness()) / pairs,
    )
    return {name: dict(zip(["ms", "value"], timed(work))) for name, work in tasks.items()}


def run_cusparse(path):
    """Power iteration and Lanczos, each the median of five runs on a matrix that is already on the card."""
    import cupy as cp, cupyx.scipy.sparse as gpu_sparse, scipy.sparse as sparse
    from cupyx.scipy.sparse.linalg import eigsh

    edges = read(path)
    nodes, edges = edges.max() + 1, edges[edges[:, 0] != edges[:, 1]]
    host = sparse.csr_matrix((np.ones(len(edges), "f4"), (edges[:, 0], edges[:, 1])), (nodes, nodes))
    matrix = gpu_sparse.csr_matrix(((host + host.T) > 0).astype("f4"))

    def residual(x, y):
        return float(cp.linalg.norm(y - (x @ y) * x) / (x @ y))

    def power():
        x = cp.full(nodes, nodes**-0.5, "f4")
        for step in range(1, 10_001):
            y = matrix @ x
            if step % 5 == 0 and residual(x, y) < RESIDUAL:
                break
            x = y / cp.linalg.norm(y)
        return x

    def lanczos():
        x = eigsh(matrix, 1, which="LA", tol=RESIDUAL, v0=cp.ones(nodes, "f4"))[1].ravel()
        cp.cuda.runtime.deviceSynchronize()
        return x

    def measure(solve):
        runs = [timed(solve) for _ in range(5)]
        x = runs[-1][1]
        return dict(ms=float(np.median([ms for ms, _ in runs])), residual=residual(x, matrix @ x))

    return {"cuSPARSE power iteration": measure(power), "CuPy Lanczos": measure(lanczos)}


if __name__ == "__main__":
    peer, path, seed = sys.argv[1:]
    random.seed(int(seed))
    print(json.dumps(dict(igraph=run_igraph, paths=run_paths, cusparse=run_cusparse)[peer](path)))
