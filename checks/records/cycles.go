package records

// arc joins two records by their positions.
type arc struct{ from, to int32 }

// cycles returns the strongly connected components of more than one node. It is
// Tarjan's algorithm with a stack of its own, since a chain may be millions long.
func cycles(nodes int, arcs []arc) (found [][]int32) {
	if len(arcs) < 2 {
		return nil
	}
	// Each node's arcs form a list: head[node] and next[arc] hold an arc's number plus one.
	head, next := make([]int32, nodes), make([]int32, len(arcs))
	for i, a := range arcs {
		next[i], head[a.from] = head[a.from], int32(i+1)
	}
	// low holds the lowest height on the stack that a node reaches; zero before the visit.
	const done = 1<<31 - 1
	low := make([]int32, nodes)
	type frame struct{ node, height int32 }
	var stack []int32
	var path []frame
	visit := func(node int32) {
		stack = append(stack, node)
		low[node] = int32(len(stack))
		path = append(path, frame{node, low[node]})
	}
	for _, root := range arcs {
		if low[root.from] == 0 {
			visit(root.from)
		}
		for len(path) > 0 {
			top := path[len(path)-1]
			if a := head[top.node]; a != 0 {
				if to := arcs[a-1].to; low[to] == 0 {
					visit(to) // and come back to this arc
				} else {
					low[top.node], head[top.node] = min(low[top.node], low[to]), next[a-1]
				}
				continue
			}
			if path = path[:len(path)-1]; low[top.node] == top.height {
				component := stack[top.height-1:]
				for _, node := range component {
					low[node] = done
				}
				if stack = stack[:top.height-1]; len(component) > 1 {
					found = append(found, append([]int32(nil), component...))
				}
			}
		}
	}
	return found
}
