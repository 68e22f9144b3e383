package tree

import (
	"bytes"
	"cmp"
	"errors"
	"strconv"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// listing is a tree object as git stores it: for each entry a mode, a space, a name, a NUL and a hash.
// It is not decoded as a whole, since two versions of a folder mostly share all but one entry.
type listing []byte

// listed is one entry of a listing. The zero value is none.
type listed struct {
	name string
	mode filemode.FileMode
	hash Hash
}

var errUndecodable = errors.New("it cannot be decoded")

// listing returns an empty one for a zero hash. The caller holds the mutex.
func (r *Repo) listing(hash Hash) (listing, error) {
	if hash.IsZero() {
		return nil, nil
	}
	object, err := r.storage.read(plumbing.TreeObject, hash)
	if err == nil && object.Size > int64(len(object.Content)) {
		return nil, errUndecodable
	}
	return object.Content, err
}

// entriesIn decodes a whole listing. The caller holds the mutex.
func (r *Repo) entriesIn(hash Hash) ([]listed, error) {
	rest, err := r.listing(hash)
	var entries []listed
	for err == nil && len(rest) > 0 {
		var e listed
		e, rest, err = rest.cut()
		entries = append(entries, e)
	}
	return entries, err
}

// firstLength returns the number of bytes in the first entry, or 0 if there is no whole one.
func (l listing) firstLength() int {
	nul := bytes.IndexByte(l, 0)
	length := nul + 1 + len(Hash{})
	if nul < 0 || length > len(l) {
		return 0
	}
	return length
}

// cut returns the first entry and the others. An empty listing gives the zero entry.
func (l listing) cut() (first listed, rest listing, err error) {
	if len(l) == 0 {
		return listed{}, nil, nil
	}
	length := l.firstLength()
	if length == 0 {
		return listed{}, nil, errUndecodable
	}
	hashAt := length - len(Hash{})
	digits, name, _ := bytes.Cut(l[:hashAt-1], []byte(" "))
	mode, err := strconv.ParseUint(string(digits), 8, 32)
	if err != nil || len(name) == 0 {
		return listed{}, nil, errUndecodable
	}
	return listed{string(name), usualMode(filemode.FileMode(mode)), Hash(l[hashAt:])}, l[length:], nil
}

// usualMode reads a mode as git does, whose first versions stored more permissions than "executable".
func usualMode(mode filemode.FileMode) filemode.FileMode {
	const typeBits, regular, executable = 0o170000, 0o100000, 0o100
	switch kind := mode & typeBits; {
	case kind == regular && mode&executable != 0:
		return filemode.Executable
	case kind == regular:
		return filemode.Regular
	case kind == filemode.Dir || kind == filemode.Symlink:
		return kind
	}
	return filemode.Submodule
}

// find returns the zero entry if there is none of that name.
func (l listing) find(name string) (listed, error) {
	for len(l) > 0 {
		length := l.firstLength()
		if length == 0 {
			return listed{}, errUndecodable
		}
		_, found, _ := bytes.Cut(l[:length-len(Hash{})-1], []byte(" "))
		if string(found) == name {
			e, _, err := l.cut()
			return e, err
		}
		l = l[length:]
	}
	return listed{}, nil
}

// listingPair is what is left to compare of two versions of a folder.
type listingPair struct{ old, now listing }

// next returns the next entry that is not the same in both. It is zero on a side that lacks it, and on both at the end.
func (p *listingPair) next() (was, is listed, err error) {
	for {
		length := p.old.firstLength()
		if length == 0 || !bytes.HasPrefix(p.now, p.old[:length]) {
			break
		}
		p.old = p.old[length:]
		p.now = p.now[length:]
	}
	was, oldRest, oldErr := p.old.cut()
	is, nowRest, nowErr := p.now.cut()
	switch order := compareListed(was, is); {
	case order < 0:
		p.old = oldRest
		is = listed{}
	case order > 0:
		p.now = nowRest
		was = listed{}
	default:
		*p = listingPair{oldRest, nowRest}
	}
	return was, is, cmp.Or(oldErr, nowErr)
}

// compareListed orders entries as git does: a folder's name ends in a slash. The zero entry comes last.
func compareListed(a, b listed) int {
	if a.name == "" || b.name == "" {
		return len(b.name) - len(a.name)
	}
	key := func(e listed) string {
		if e.mode == filemode.Dir {
			return e.name + "/"
		}
		return e.name
	}
	return cmp.Compare(key(a), key(b))
}
