// Package address names the files of a site. People keep links to them, so
// these names never change, and none depends on what else is in the site.
//
// Names differ in more than letter case, are short, and hold nothing that
// Windows, a URL or a static host treats specially.
package address

import (
	"crypto/sha256"
	"encoding/base32"
	"path"
	"slices"
	"strconv"
	"strings"
)

// The pages that every site has.
const (
	Overview   = "index.html"
	Documents  = "documents.html"
	Code       = "code.html"
	Matrices   = "matrices.html"
	Findings   = "findings.html"
	Changes    = "changes.html"
	Requests   = "requests.html"
	Builder    = "builder.html"
	Provenance = "provenance.html"
)

// Item is the page of a document item. repo is "" for this repository.
func Item(repo, stableID string) string {
	if repo != "" {
		return "items/" + digested(repo+"-"+stableID, repo+"\x00"+stableID) + ".html"
	}
	return "items/" + upper(stableID) + ".html"
}

// Request is the page of a change request.
func Request(id string) string { return "requests/" + upper(id) + ".html" }

// Within names a sibling's file, from the sibling's own root, for File, Document and Image. No path holds a NUL.
func Within(repo, file string) string {
	if repo == "" {
		return file
	}
	return repo + "\x00/" + file
}

// File is the page of a traced file.
func File(file string) string { return "files/" + digested(path.Base(file), file) + ".html" }

// Document is the page of a Markdown file.
func Document(file string) string { return "documents/" + digested(stem(file), file) + ".html" }

// Image is the copy of an image, whose extension the caller has checked.
func Image(file string) string {
	return "images/" + digested(stem(file), file) + strings.ToLower(path.Ext(file))
}

// List is a page in a folder, named after something in the configuration, such as a type or a rule.
func List(folder, name string) string {
	if isPlain(name) && name == strings.ToLower(name) {
		return folder + "/" + name + ".html"
	}
	return folder + "/" + digested(name, name) + ".html"
}

// Part is the nth part, from 0, of a page that is too long for one file. The first has the page's own address.
func Part(page string, n int) string {
	if n == 0 {
		return page
	}
	return strings.TrimSuffix(page, ".html") + "--" + strconv.Itoa(n+1) + ".html"
}

// IsPartOf reports whether an address is a page's own, or could be that of a later part of it.
func IsPartOf(part, page string) bool {
	if part == page {
		return true
	}
	rest, hasStem := strings.CutPrefix(part, strings.TrimSuffix(page, ".html"))
	number, hasJoiner := strings.CutPrefix(rest, "--")
	return hasStem && hasJoiner && strings.TrimLeft(number, "0123456789") == ".html"
}

// Anchor is the fragment for an item within a page. It differs from every other id in a page by its start.
func Anchor(name string) string {
	if isPlain(name) {
		return "i-" + name
	}
	return "i-" + digested(name, name)
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// upper keeps an ID as it is if it has no lower-case letter: no two such IDs differ only in case.
func upper(id string) string {
	if isPlain(id) && id == strings.ToUpper(id) {
		return id
	}
	return digested(id, id)
}

const longest = 48

// isDevice reports whether Windows reserves a name. It does so with any extension.
func isDevice(name string) bool {
	name, _, _ = strings.Cut(name, ".")
	switch len(name) {
	case len("con"):
		return slices.Contains([]string{"con", "prn", "aux", "nul"}, strings.ToLower(name))
	case len("com1"):
		return slices.Contains([]string{"com", "lpt"}, strings.ToLower(name[:3])) && '0' <= name[3] && name[3] <= '9'
	}
	return false
}

// isPlain allows letters and digits with single joiners between them. "--" is kept for digests and parts.
func isPlain(name string) bool {
	afterWord := false
	for _, r := range name {
		if !isAlphanumeric(r) && (!afterWord || !strings.ContainsRune("-_.", r)) {
			return false
		}
		afterWord = isAlphanumeric(r)
	}
	return afterWord && len(name) <= longest && !isDevice(name)
}

func isAlphanumeric(r rune) bool {
	return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') || ('0' <= r && r <= '9')
}

// digested returns what can be kept of a readable name, and 40 bits of a digest of the identity.
// It keeps no dot, since some hosts would take "a.php.html" for a program.
func digested(readable, identity string) string {
	words := strings.FieldsFunc(readable, func(r rune) bool { return !isAlphanumeric(r) })
	kept := strings.Join(words, "-")
	if kept = strings.TrimSuffix(kept[:min(len(kept), longest)], "-"); kept == "" {
		kept = "x"
	}
	sum := sha256.Sum256([]byte(identity))
	return kept + "--" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:5]))
}
