package codec

import "bytes"

// Sealed names the format of a file that starts with head, if that is known and is not decoded.
func Sealed(head []byte) string {
	for _, known := range [...]struct{ magic, name string }{
		{"PK\x03\x04", "zip"}, {"\xfd7zXZ\x00", "xz"}, {"BZh91AY", "bzip2"}, {"\x04\x22\x4d\x18", "LZ4"}, {"7z\xbc\xaf\x27\x1c", "7z"},
		{"\xff\x06\x00\x00sNaPpY", "Snappy"}, {"PGDMP", "pg_dump"}, {"PAR1", "Parquet"}, {"PACK\x00", "a git pack"},
		{"Salted__", "OpenSSL"}, {"age-encryption.", "age"}, {"-----BEGIN PGP M", "PGP"}, {"-----BEGIN AGE ", "age"},
	} {
		if bytes.HasPrefix(head, []byte(known.magic)) {
			return known.name
		}
	}
	return ""
}
