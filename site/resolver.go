package site

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// resolver finds what a text refers to.
type resolver struct {
	view
	// repo is the sibling in whose terms the text is written, or "".
	repo string
	// file is where the text was written, or "" if the site does not have that.
	file string
	// self is the item whose page this is, which needs no link to itself, or nil.
	self *item
}

// ID also finds an item whose ID is scoped by the text's own folder, and a change request.
func (r resolver) ID(word string) string {
	it := r.find(word)
	if it == nil && strings.ContainsFunc(word, unicode.IsDigit) && strings.ContainsFunc(word, unicode.IsLetter) {
		it = r.find(path.Base(path.Dir(r.file)) + "/" + word)
	}
	if it != nil && it != r.self {
		return r.href(it.url)
	}
	if request := r.requestNamed(r.repo, word); request != nil && it == nil {
		return r.href(address.Request(request.ID))
	}
	return ""
}

func (r resolver) qualified(word string) string { return trace.Ref{Repo: r.repo, ID: word}.String() }

// find looks in the text's own repository first.
func (r resolver) find(word string) *item {
	if r.repo == "" {
		return r.byWord(word)
	}
	return cmp.Or(r.byWord(r.qualified(word)), r.byWord(word))
}

// Link keeps a fragment only if the page has it.
func (r resolver) Link(destination string) string {
	file, fragment := r.locate(destination)
	switch d := r.documentAt(file); {
	case d != nil && fragment != "" && r.record == nil:
		if part, found := d.outline(r.markdown).partOf[prose.Anchor(fragment)]; found {
			return r.href(address.Part(d.url, part)) + "#" + url.PathEscape(prose.Anchor(fragment))
		}
		if it := r.find(strings.ToUpper(fragment)); it != nil {
			return r.href(it.url)
		}
		fallthrough
	case d != nil:
		return r.href(d.url)
	case r.filesAt[file] != nil:
		return r.href(r.fileURL(r.filesAt[file]))
	}
	return r.hosted(file, 1)
}

func (r resolver) Image(destination string) string {
	if r.record != nil {
		file, _ := r.locate(destination)
		content, _ := r.Read(file) // One that cannot be read is named as not included.
		return r.record.dataURL(file, content)
	}
	if d := r.documentAt(r.file); d != nil && d.Converted != nil && d.Converted.Images[destination] != nil {
		packed := report.File{Path: d.Path + "-" + destination, Repo: d.Repo}
		if r.showImage(packed, func(string) ([]byte, error) { return d.Converted.Images[destination], nil }) {
			return r.href(r.imageURL(packed))
		}
	}
	path, _ := r.locate(destination)
	if file, found := r.findFile(path); found && r.showImage(file, r.Read) {
		return r.href(r.imageURL(file))
	}
	return ""
}

// locate returns the path from the root that a relative destination names. A path outside every repository is in no list of files.
func (r resolver) locate(destination string) (file, fragment string) {
	u, err := url.Parse(destination)
	switch {
	case err != nil || r.file == "":
		return "", ""
	case u.Path == "":
		return r.file, u.Fragment
	case path.IsAbs(u.Path):
		file = path.Clean(u.Path[1:])
	default:
		file = path.Join(path.Dir(r.own(r.repo, r.file)), u.Path)
	}
	prefix := r.repositories[r.repo].Prefix
	if strings.HasPrefix(file, "../") {
		return path.Join(prefix, file), u.Fragment
	}
	return prefix + file, u.Fragment
}

func (b *builder) findFile(path string) (report.File, bool) {
	files := b.Files()
	at, found := slices.BinarySearchFunc(files, path, func(f report.File, path string) int {
		return strings.Compare(f.Path, path)
	})
	if !found {
		return report.File{}, false
	}
	return files[at], true
}
