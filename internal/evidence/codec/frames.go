package codec

import (
	"bytes"
	"io"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// Frames is the compressed streams that lie among the other bytes of any file, as a column's values may.
var Frames = Block{Name: "compressed", Find: findFrames}

func findFrames(in Window, out *Output) {
	var buffer []byte
	if in.Starts == nil {
		in.Starts = []survey.Span{{End: in.Own}}
	}
	for _, archive := range Archives {
		if archive.Frame == nil {
			continue
		}
		end := 0
		for at := range occurrencesIn(in.Data, in.Starts, archive.Magic) {
			// What follows IDAT is a PNG's pixels.
			if at >= end && at < in.Own && out.Left >= 0 && (archive.Is == nil || archive.Is(in.Data[at:])) && !bytes.HasSuffix(in.Data[:at], []byte("IDAT")) {
				buffer, end = out.frameAt(archive, buffer, in, at)
			}
		}
	}
}

// frameAt decodes what may be a stream, and returns where it ends if it is a sound one.
func (o *Output) frameAt(archive *Archive, buffer []byte, in Window, at int) (_ []byte, end int) {
	var err error
	var size int
	buffer, end = buffer[:0], at
	// A stream that is sound as far as the window goes is tried again with more of the file.
	for data := in.Data[at:]; ; {
		size = archive.Frame(data, func(r io.Reader) { buffer, err = o.drain(buffer, r) })
		if err == nil || size < len(data) || len(data) >= MaxPart {
			break
		}
		if data = in.from(at, min(4*len(data), MaxPart)); len(data) == size {
			break
		}
	}
	// Bytes that only look like a start soon stop making sense, unless the mark is too long to be chance.
	const convincing, worthSearching = 256, 32
	if err != nil && (size >= convincing && len(buffer) >= convincing || len(archive.Magic) >= 4) {
		o.Undecoded(brokenPart)
	}
	if err == nil && len(buffer) > 0 {
		end += size
	}
	if end > at || len(buffer) >= worthSearching {
		o.Part(Part{Start: int64(at), End: int64(end), Encoding: archive.Name + "-compressed", Data: buffer})
	}
	return buffer, end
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
