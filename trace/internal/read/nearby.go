package read

import (
	"errors"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
)

// File returns what was found in the file at a path, or nil.
func (r *Result) File(path string) *extract.File {
	if i, found := r.search(path); found {
		return r.Files[i]
	}
	return nil
}

// Content identifies the text of the file at an index in Files. It is zero where that was not worked out.
func (r *Result) Content(index int) tree.Hash {
	if index >= len(r.blobs) {
		return tree.Hash{}
	}
	return r.blobs[index]
}

// ContentOf is Content by path.
func (r *Result) ContentOf(path string) tree.Hash {
	if i, found := r.search(path); found {
		return r.Content(i)
	}
	return tree.Hash{}
}

func (r *Result) search(path string) (int, bool) {
	return slices.BinarySearchFunc(
		r.Files,
		path,
		func(f *extract.File, path string) int { return strings.Compare(f.Path, path) },
	)
}

// With returns the scan of a commit that differs from r's by some files, at the cost of those alone.
// Of them, only traced ones are read, and only unread documents are listed.
func (r *Result) With(deltas []tree.Delta, git *tree.Repo) (*Result, error) {
	outcomes := make([]outcome, len(deltas))
	parallel.Each(len(deltas), func(i int) {
		file := deltas[i].New
		if file.Path == "" || r.Config.Skips(file.Path) || !r.scanner.isTraced(file.Path) {
			return
		}
		text, err := git.ReadText(file)
		if err == nil {
			outcomes[i].file, err = r.scanner.extract(file.Path, text)
		}
		outcomes[i].err = err
	})
	other := &Result{Config: r.Config, Files: slices.Clone(r.Files), Unread: slices.Clone(r.Unread), scanner: r.scanner}
	for i, o := range outcomes {
		path := deltas[i].Path()
		other.Unread = slices.DeleteFunc(other.Unread, func(u Unread) bool { return u.Path == path })
		at, found := other.search(path)
		switch {
		case errors.Is(o.err, tree.ErrObject):
			return nil, o.err
		case o.file != nil && found:
			other.Files[at] = o.file
		case o.file != nil:
			other.Files = slices.Insert(other.Files, at, o.file)
		case found:
			other.Files = slices.Delete(other.Files, at, at+1)
		}
		if o.err != nil && IsDocument(r.Config, path) {
			other.addUnreadFile(path, o.err, true)
		}
	}
	return other, nil
}

// Documents returns the reader of documents under the scan's configuration.
func (r *Result) Documents() *Documents { return r.scanner.Documents }
