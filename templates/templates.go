// Package templates holds the HTML, CSS and JavaScript that package site builds pages from.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed pages scripts styles
var files embed.FS

// Files returns them.
func Files() fs.FS { return files }

// Joined returns the files that match some patterns as one text. They are part of the program, so no read can fail.
func Joined(patterns ...string) string {
	var all []byte
	for _, pattern := range patterns {
		names, _ := fs.Glob(files, pattern)
		for _, name := range names {
			text, _ := files.ReadFile(name)
			all = append(all, text...)
		}
	}
	return string(all)
}
