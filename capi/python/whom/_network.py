"""The network of a document's people, from its tracker's records."""

from . import _c
from ._c import Handle, Output, check_status, load_library
from ._entities import EntityReader
from ._results import Edge, Network

_GRAPHML, _CSV = 0, 1


def build_network(records: bytes, text: str) -> Network:
    reader = EntityReader(records, text)
    entity_list, data, output = reader.handle, reader.data, Output()
    network = Handle(load_library().whom_network_size(entity_list), load_library().whom_network_init, entity_list)

    def write_file(file_format: int) -> str:
        check_status(load_library().whom_network_write(network, file_format, data, len(data), output.sink, output))
        return _c.decode_text(output.take())

    ranks = range(len(reader.list_ids()))
    nodes = tuple(reader.read_entity(rank) for rank in ranks if load_library().whom_network_has_node(network, rank))
    check_status(load_library().whom_network_list_edges(network, output.sink, output))
    edge_fields = iter(memoryview(output.take()).cast("I").tolist())
    edges = tuple(map(Edge, edge_fields, edge_fields, edge_fields, edge_fields))
    return Network(nodes, edges, write_file(_GRAPHML), write_file(_CSV))
