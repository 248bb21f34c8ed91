package records

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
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

func TestIDsComeBackAsTheyWerePacked(t *testing.T) {
	const uuid = "0f8fad5b-d9cb-469f-a165-70867728950e"
	ids := []string{uuid, strings.ToUpper(uuid), "", "\x00", uuid[:35] + "g", strings.Repeat("-", 36), uuid + "0", strings.Repeat("x", 200), "mem_1"}
	var run []byte
	for _, id := range ids {
		run = appendPacked(run, id)
	}
	for _, id := range ids {
		packed, _ := firstPacked(string(run))
		if run = run[len(packed):]; packed.String() != id || (packed == noID) != (id == "") || id == uuid && len(packed) != packedUUID {
			t.Errorf("%q came back as %q, from %d bytes", id, packed, len(packed))
		}
	}
}

func TestTableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for size := range 200 {
		keys, first, want := make([]uint64, size), newTable(size), map[uint64]int32{}
		for i := range int32(size) {
			keys[i] = random.Uint64N(150)
			// Few hashes, and near the table's end, so that keys collide and wrap around.
			s := first.find(^(keys[i] % 7 << 31), func(position int32) bool { return keys[position] == keys[i] })
			if position, known := want[keys[i]]; !known && s.position() == -1 {
				want[keys[i]] = i
				s.set(i)
			} else if !known || s.position() != position {
				t.Fatalf("size %d: key %d is at %d", size, i, s.position())
			}
		}
	}
}

func TestOnlyTheFirstRecordsAreComparedByLikeness(t *testing.T) {
	x := NewIndex(new(checks.Env), new(Declarations))
	for _, before := range []int{0, maxAlike} {
		b := x.NewBatch()
		b.Add(&export.Record{Origin: export.Origin{Format: export.Way}, Content: "Keeps bees."})
		x.size = before
		if x.Merge(b); (len(b.wordings) == 1) != (before == 0) {
			t.Errorf("after %d records, %d wordings are kept", before, len(b.wordings))
		}
	}
	if x.alike != 1 {
		t.Errorf("%d records count as compared", x.alike)
	}
}

func TestDroppingUniqueKeysKeepsEveryPair(t *testing.T) {
	random, count := rand.New(rand.NewPCG(1, 2)), map[uint64]int{}
	keys := make([]uint64, 10_000)
	for i := range keys {
		keys[i] = random.Uint64N(100_000)<<32 | uint64(i)
		count[keys[i]>>32]++
	}
	kept := dropUnique(slices.Clone(keys))
	isUnique := func(key uint64) bool { return count[key>>32] == 1 }
	if len(kept) > len(keys)/3 || !slices.Equal(slices.DeleteFunc(kept, isUnique), slices.DeleteFunc(keys, isUnique)) {
		t.Errorf("kept %d keys, and wanted few, with all pairs in order", len(kept))
	}
}
