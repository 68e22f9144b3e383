package ident

import (
	"strconv"
	"strings"
)

// Revisioned is an ID that holds a revision: OpenFastTrace's artifact~name~2, or tracey's name+2.
type Revisioned struct {
	// Artifact is "" in tracey's form.
	Artifact string
	// Key is the ID without its revision.
	Key      string
	Revision int
}

// Stable returns an ID without its revision, if it has one.
func Stable(id string) string {
	if revisioned, ok := ParseRevisioned(id); ok {
		return revisioned.Key
	}
	return id
}

// ParseRevisioned reports false for an ID of any other form.
func ParseRevisioned(id string) (Revisioned, bool) {
	if name, version, found := strings.Cut(id, "+"); found && name != "" && DottedName(name) == name {
		revision, err := strconv.Atoi(version)
		return Revisioned{Key: name, Revision: revision}, err == nil
	}
	first, last := strings.IndexByte(id, '~'), strings.LastIndexByte(id, '~')
	if first <= 0 || first == last {
		return Revisioned{}, false
	}
	revision, err := strconv.Atoi(id[last+1:])
	return Revisioned{Artifact: id[:first], Key: id[:last], Revision: revision}, err == nil
}

// DottedName returns the ASCII letters, digits, dots, hyphens and underscores that text starts with.
func DottedName(text string) string {
	return Leading(text, func(r rune) bool { return r < 0x80 && (IsWordRune(r) || strings.ContainsRune(".-_", r)) })
}
