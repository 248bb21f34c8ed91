package codec

import (
	"bytes"
	"io"
)

// Frames is the compressed streams that lie among the other bytes of any file, as a column's values may.
var Frames = Block{Name: "compressed", Find: findFrames}

func findFrames(in Window, out *Output) {
	var buffer []byte
	for _, archive := range Archives {
		if archive.Frame == nil {
			continue
		}
		end := 0
		for at := range occurrences(in.Data, in.Own, archive.Magic) {
			if at < end || out.Left < 0 || bytes.HasSuffix(in.Data[:at], []byte("IDAT")) { // the last is a PNG's pixels
				continue
			}
			var err error
			buffer = buffer[:0]
			size := archive.Frame(in.Data[at:], func(r io.Reader) { buffer, err = out.drain(buffer, r) })
			// Bytes that only look like a start soon stop making sense, unless the mark is too long to be chance.
			const convincing = 128
			if err != nil && (len(buffer) >= convincing && size >= convincing/2 || len(archive.Magic) >= 4) {
				out.Undecoded(brokenPart)
			}
			if err == nil && len(buffer) > 0 {
				end = at + size
			}
			if err == nil && len(buffer) > 0 || len(buffer) >= convincing/4 {
				out.Part(Part{Start: int64(at), End: int64(max(at, end)), Encoding: archive.Name + "-compressed", Data: buffer})
			}
		}
	}
}

// frame decodes the one stream with which src starts.
func (o *Output) frame(archive *Archive, buffer, src []byte) (_ []byte, whole bool) {
	buffer = buffer[:0]
	archive.Frame(src, func(r io.Reader) {
		var err error
		buffer, err = o.drain(buffer, r)
		whole = err == nil
	})
	return buffer, whole
}
