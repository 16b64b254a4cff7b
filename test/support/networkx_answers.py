"""Reads cases as JSON, each with nodes, links, a direction, a rule for paths and groups, and prints NetworkX's answers."""
import json, math, sys, warnings

import networkx as nx

warnings.simplefilter("ignore")


def defined(measure, *args):
    try:
        value = measure(*args)
    except (ZeroDivisionError, nx.NetworkXError, ValueError):
        return None
    return value if math.isfinite(value) else None


def answer(case):
    graph = nx.DiGraph() if case["directed"] else nx.Graph()
    graph.add_nodes_from((node, dict(group=node % 3)) for node in range(case["nodes"]))
    for source, target, weight in case["links"]:
        # 2,520 is a multiple of each weight, so that equal paths are exactly equal.
        graph.add_edge(source, target, length=dict(links=2520, lengths=2520 * weight, strengths=2520 // weight)[case["paths"]])
    plain = graph.to_undirected()
    main = max(nx.connected_components(plain), key=len)
    pairs = nx.all_pairs_dijkstra_path_length(graph.subgraph(main), weight="length")
    lengths = [length / 2520 for _, row in pairs for length in row.values() if length]
    in_order = lambda scores, scale=1: [scale * scores[node] for node in graph]
    return dict(
        betweenness=in_order(nx.betweenness_centrality(graph, weight="length")),
        closeness=in_order(nx.closeness_centrality(graph, distance="length"), 2520),
        harmonic=in_order(nx.harmonic_centrality(graph, distance="length"), 2520),
        clustering=in_order(nx.clustering(plain)),
        assortativity=defined(nx.attribute_assortativity_coefficient, graph, "group"),
        statistics=dict(
            density=nx.density(graph),
            components=nx.number_connected_components(plain),
            largestComponent=len(main),
            diameter=max(lengths),
            meanPathLength=sum(lengths) / len(lengths),
            triangles=sum(nx.triangles(plain).values()) // 3,
            transitivity=nx.transitivity(plain),
            meanClustering=nx.average_clustering(plain),
            reciprocity=nx.reciprocity(graph) if case["directed"] else None,
            degreeAssortativity=defined(nx.degree_assortativity_coefficient, graph),
        ),
    )


print(json.dumps([answer(case) for case in json.load(sys.stdin)]))
