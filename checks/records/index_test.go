package records

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCyclesAreTheNodesThatReachEachOther(t *testing.T) {
	const nodes = 9
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var arcs []arc
		var reaches [nodes][nodes]bool
		for range random.IntN(16) {
			a := arc{random.Int32N(nodes), random.Int32N(nodes)}
			arcs, reaches[a.from][a.to] = append(arcs, a), true
		}
		for via := range nodes {
			for from := range nodes {
				for to := range nodes {
					reaches[from][to] = reaches[from][to] || reaches[from][via] && reaches[via][to]
				}
			}
		}
		found := cycles(nodes, arcs)
		for a := range int32(nodes) {
			for b := range a {
				together := slices.ContainsFunc(found, func(c []int32) bool { return slices.Contains(c, a) && slices.Contains(c, b) })
				if together != (reaches[a][b] && reaches[b][a]) {
					t.Fatalf("%v: cycles are %v", arcs, found)
				}
			}
		}
	}
}

func TestOneLongCycleIsOneFinding(t *testing.T) {
	const nodes = 500_000
	arcs := make([]arc, nodes)
	for i := range int32(nodes) {
		arcs[i] = arc{i, (i + 1) % nodes}
	}
	if found := cycles(nodes, arcs); len(found) != 1 || len(found[0]) != nodes {
		t.Errorf("found %d cycles", len(found))
	}
	if found := cycles(nodes, arcs[1:]); found != nil {
		t.Errorf("a chain has %d cycles", len(found))
	}
}

func TestSortByHighHalfIsStable(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	keys := make([]uint64, 5000)
	for i := range keys {
		keys[i] = uint64(random.Uint32()&0x83070F01)<<32 | uint64(i)
	}
	if sortByHighHalf(keys, make([]uint64, len(keys))); !slices.IsSorted(keys) {
		t.Error("not sorted")
	}
}

func TestDigestFault(t *testing.T) {
	const sound = "756888ac913a17d118598656fd038eae700c084c7dc0e9fb6770fe4d4a0ed3b6"
	for hash, real := range map[string]bool{
		"sha256:" + sound: true, sound: true, "md5:" + sound[:32]: true, "sha256-dWiIrJE6F9EYWYZW/QOOrnAMCEx9wOn7Z3D+TUoO07Y=": true,
		"": false, "sha256:": false, "sha256:...": false, "sha256:" + sound[:40]: false, "sha256:" + sound[:16] + sound[:16] + sound[:16] + sound[:16]: false,
		"sha256:req_hash_opaque": false, "todo": false,
	} {
		if fault := digestFault(hash); (fault == "") != real {
			t.Errorf("%q: %q", hash, fault)
		}
	}
}
