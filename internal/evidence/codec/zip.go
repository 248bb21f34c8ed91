package codec

import (
	"io"
	"os"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
)

var zipArchive = Archive{Name: "zip", Magic: "PK\x03\x04", Open: openZip}

// openZip works on a temporary copy, since the list of the members comes last.
func openZip(r io.Reader, member func(string, io.Reader) error) error {
	copied, err := os.CreateTemp("", "wayaudit-")
	if err != nil {
		return err
	}
	defer os.Remove(copied.Name())
	defer copied.Close()
	size, err := io.Copy(copied, r)
	if err != nil {
		return err
	}
	archive, _ := zip.NewReader(copied, size)
	if archive == nil { // with one, an error is only about a name, which is never used as a path
		return Undecoded{Why: "is a zip file whose list of members is missing or damaged"}
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	for _, file := range archive.File {
		if err := openZipMember(file, member); err != nil {
			return err
		}
	}
	return nil
}

func openZipMember(file *zip.File, member func(string, io.Reader) error) error {
	const encrypted = 1
	if file.UncompressedSize64 == 0 && file.FileInfo().IsDir() {
		return nil
	}
	r, err := file.Open()
	if err != nil || file.Flags&encrypted != 0 {
		return member(file.Name, &sticky{err: Undecoded{Why: "is encrypted, or compressed by a method that is not decoded"}})
	}
	defer r.Close()
	return member(file.Name, r)
}
