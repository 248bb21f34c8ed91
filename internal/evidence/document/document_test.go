package document

import (
	"encoding/hex"
	"slices"
	"testing"
)

// Each is {"id": "m1", "n": -3, "payload": {"data": "Чай"}, "vector": [0.5, -2.0]}, in that notation.
var samples = map[string]struct {
	read func([]byte) (Value, error)
	hex  string
}{
	"pickle":      {Pickle, "80049554000000000000007d94288c026964948c026d31948c016e944afdffffff8c077061796c6f6164947d948c0464617461948c06d0a7d0b0d0b994738c06766563746f72945d9428473fe000000000000047c00000000000000065752e"},
	"BSON":        {BSON, "5900000002696400030000006d3100106e00fdffffff037061796c6f6164001600000002646174610007000000d0a7d0b0d0b9000004766563746f72001b000000013000000000000000e03f01310000000000000000c00000"},
	"MessagePack": {MessagePack, "84a26964a26d31a16efda77061796c6f616481a464617461a6d0a7d0b0d0b9a6766563746f7292cb3fe0000000000000cbc000000000000000"},
}

func TestNotations(t *testing.T) {
	for name, sample := range samples {
		data, _ := hex.DecodeString(sample.hex)
		v, err := sample.read(data)
		if err != nil || v.Get("id").Text != "m1" || v.Get("n").Int() != -3 || v.Get("payload").Get("data").Text != "Чай" || !slices.Equal(v.Get("vector").Floats(), []float32{0.5, -2}) {
			t.Errorf("%s: got %+v, %v", name, v.Items(), err)
		}
		for size := range len(data) {
			if _, err := sample.read(data[:size]); err == nil {
				t.Errorf("%s: its first %d bytes gave no error", name, size)
			}
		}
	}
}

func TestPickledCallBecomesNothing(t *testing.T) {
	v, err := Pickle([]byte("\x80\x04\x8c\x08builtins\x8c\x05print\x93\x8c\x02hi\x85R."))
	if err != nil || v != (Value{}) {
		t.Errorf("got %+v, %v", v, err)
	}
}

// fuzz checks that no more members come out than the document has bytes.
func fuzz(f *testing.F, read func([]byte) (Value, error), seed string) {
	data, _ := hex.DecodeString(seed)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if v, _ := read(data); len(v.Items())+len(v.Floats()) > len(data)+3 {
			t.Errorf("%d members came of %d bytes", len(v.Items())+len(v.Floats()), len(data))
		}
	})
}

func FuzzPickle(f *testing.F)      { fuzz(f, Pickle, samples["pickle"].hex) }
func FuzzBSON(f *testing.F)        { fuzz(f, BSON, samples["BSON"].hex) }
func FuzzMessagePack(f *testing.F) { fuzz(f, MessagePack, samples["MessagePack"].hex) }
func FuzzThrift(f *testing.F) {
	fuzz(f, func(data []byte) (Value, error) { return (&Cursor{Rest: data}).Thrift(), nil }, "1504192c18016100110018016200")
}
