package lex

import "path"

// Language is what a file is written in.
type Language int

// The languages.
const (
	Unknown Language = iota
	Shell
	Python
	JavaScript
	Go
	// Foreign is a scripting language that has no reader.
	Foreign
)

// LanguageOf goes by the extension of a file. TypeScript counts as JavaScript.
func LanguageOf(name string) Language {
	switch path.Ext(name) {
	case ".sh", ".bash", ".zsh", ".ksh":
		return Shell
	case ".py":
		return Python
	case ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".jsx", ".tsx":
		return JavaScript
	case ".go":
		return Go
	case ".rb", ".pl", ".php", ".lua", ".ps1", ".bat", ".cmd", ".fish":
		return Foreign
	}
	return Unknown
}
