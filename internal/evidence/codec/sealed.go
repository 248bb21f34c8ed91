package codec

import "bytes"

// Sealed names the format of a file that starts with head, if that is known and is not decoded.
func Sealed(head []byte) string {
	for _, known := range [...]struct{ magic, name string }{
		{"7z\xbc\xaf\x27\x1c", "7z"}, {"Rar!\x1a\x07", "RAR"}, {"LZIP\x01", "lzip"}, {"\x89LZO\x00", "lzop"}, {"\x5d\x00\x00\x80\x00", "LZMA"},
		{"\x1f\x9d\x90", "compress"}, {"\x02\x21\x4c\x18", "legacy LZ4"}, {"PGDMP", "pg_dump"}, {"PARE", "encrypted Parquet"}, {"ORC", "ORC"}, {"Obj\x01", "Avro"},
		{"PACK\x00", "a git pack"}, {"# v2 git bundle", "a git bundle"}, {"# v3 git bundle", "a git bundle"},
		{"Salted__", "OpenSSL"}, {"U2FsdGVkX1", "OpenSSL"}, {"age-encryption.", "age"}, {"-----BEGIN AGE ", "age"},
		{"-----BEGIN PGP M", "PGP"}, {"$ANSIBLE_VAULT;", "Ansible Vault"}, {"gAAAAA", "Fernet"}, {"LUKS\xba\xbe", "LUKS"},
	} {
		// Text may start with the letters of a short mark.
		if bytes.HasPrefix(head, []byte(known.magic)) && (known.magic != "PARE" && known.magic != "ORC" || bytes.IndexByte(head, 0) >= 0) {
			return known.name
		}
	}
	return ""
}

// IsMedia reports whether head starts a picture, a sound, a film, a font, or one of the tables of object ids that git keeps.
func IsMedia(head []byte) bool {
	for _, known := range [...]struct {
		at    int
		magic string
	}{
		{0, "\x89PNG\r\n"}, {0, "\xff\xd8\xff"}, {0, "GIF87a"}, {0, "GIF89a"}, {8, "WEBP"}, {8, "WAVE"}, {8, "AVI "}, {4, "ftyp"},
		{0, "ID3"}, {0, "OggS"}, {0, "fLaC"}, {0, "\x1a\x45\xdf\xa3"}, {0, "wOFF"}, {0, "wOF2"},
		{0, "CGPH\x01"}, {0, "MIDX\x01"}, {0, "BITM\x00"},
	} {
		if len(head) > known.at && bytes.HasPrefix(head[known.at:], []byte(known.magic)) {
			return true
		}
	}
	return false
}
