package occurrence

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// subject is the ID that is searched for.
type subject struct {
	word
	// item is a stand-in without a type if the ID is declared nowhere.
	item *trace.Item
	// bearers holds the item and then its namesakes: those of other folders and repositories that have the same word.
	bearers []bearer
}

// bearer is an item that a word may mean.
type bearer struct {
	*trace.Item
	// folder is "" unless it scopes the ID.
	folder string
	// lines holds where the item is declared, linked or spoken of again.
	lines readings
}

func newSubject(p *product.Product, id string, item *trace.Item) subject {
	var own bearer
	var bare string
	if item == nil {
		own, bare = standIn(p, id)
	} else {
		own = bearer{Item: item, lines: graphReadings(p, item)}
		own.folder, bare = splitFolder(p, item)
	}
	s := subject{word: newWord(ident.Clean(bare), own.Key != ""), item: own.Item, bearers: []bearer{own}}
	s.isScoped = own.folder != ""
	if !own.IsCode() {
		s.families = marker.NewVocabulary(p.Own.Config).IDs()
	}
	for _, other := range p.Graph.Items() {
		if other == item || other.IsCode() != own.IsCode() {
			continue
		}
		folder, bare := splitFolder(p, other)
		bare = ident.Clean(bare)
		switch {
		case bare == s.text:
			s.bearers = append(s.bearers, bearer{other, folder, graphReadings(p, other)})
		case strings.HasPrefix(bare, s.text) && own.Type != trace.TypeComponent:
			// Not so for a component, which the ID of each test in its file names too.
			s.longer = append(s.longer, bare)
		}
	}
	return s
}

// standIn makes a bearer of an ID that is declared nowhere, and returns the ID without a known sibling or folder.
func standIn(p *product.Product, id string) (b bearer, bare string) {
	b.Item = &trace.Item{ID: id}
	repo, inRepo, _ := strings.Cut(id, ":")
	if inRepo != "" && slices.ContainsFunc(p.Graph.Items(), func(item *trace.Item) bool { return item.Repo == repo }) {
		b.Item = &trace.Item{ID: inRepo, Repo: repo}
	}
	if strings.Count(b.ID, "~") == 1 {
		b.Key = b.ID
	}
	folder, inFolder, _ := strings.Cut(b.ID, "/")
	isInFolder := func(item *trace.Item) bool {
		scope, _ := splitFolder(p, item)
		return scope == folder
	}
	if folder == "" || inFolder == "" || !slices.ContainsFunc(p.Graph.Items(), isInFolder) {
		return b, b.ID
	}
	b.folder = folder
	return b, inFolder
}

// splitFolder returns the folder that scopes an item's ID, if one does, and the ID without that and its revision.
func splitFolder(p *product.Product, item *trace.Item) (folder, bare string) {
	folder, bare, hasSlash := strings.Cut(item.StableID(), "/")
	if !hasSlash || item.IsCode() {
		return "", item.StableID()
	}
	// Where its type is not known, as in an export, the name of its folder has to tell.
	isScoped := strings.HasSuffix(path.Dir(item.Path), folder)
	if t := p.HomeOf(item).Config.Type(item.Type); t != nil && t.Scope != config.ScopeFolder {
		isScoped = false
	}
	if !isScoped {
		return "", item.StableID()
	}
	return folder, bare
}

// meaning is whom a word stands for in one place.
type meaning int

// The meanings. A line has the highest among its words.
const (
	meansNothing meaning = iota
	meansNamesake
	meansEither
	meansSubject
)

// meaningIn returns the meaning of a line of plain text, and the offset of the word that gives it.
func (s subject) meaningIn(f file, where spot, line string) (best meaning, offset int) {
	for _, at := range s.offsetsIn(line) {
		if s.isOtherNumber(line, at) || s.isOtherPath(f, line, at) {
			continue
		}
		if found := s.meaningAt(f, where, line[:at]); found > best {
			best = found
			offset = at
		}
	}
	return best, offset
}

// isOtherNumber passes over a "2.1" that follows neither a folder nor the word that Kiro cites it by.
func (s subject) isOtherNumber(line string, at int) bool {
	if !s.isScoped || !s.isNumber() {
		return false
	}
	before := lastBytes(line[:at])
	isAfterFolder := func(b bearer) bool { return strings.HasSuffix(before, b.folder+"/") }
	return !strings.Contains(strings.ToLower(before), "requirement") && !slices.ContainsFunc(s.bearers, isAfterFolder)
}

// isOtherPath passes over the "src/a.py" in "tools/src/a.py", if that is another file.
func (s subject) isOtherPath(f file, line string, at int) bool {
	if !s.item.IsCode() || f.member == nil {
		return false
	}
	before := lastBytes(line[:at])
	folders := before[strings.LastIndexAny(before, " \t\"'`([<:=,|")+1:]
	own, _, _ := strings.Cut(s.text, "::")
	longer := path.Clean(folders + own)
	_, isFile := f.member.Repo.Files.Find(longer)
	return isFile && longer != own
}

// lastBytes bounds what is looked at before a word, so that a long line with many costs no more than many lines.
func lastBytes(text string) string {
	const most = 240
	return text[max(len(text)-most, 0):]
}

// meaningAt tells which bearer a word means, by what stands before it and where it stands.
// Each clue that fits some bearers rules the others out, and the surest come first.
func (s subject) meaningAt(f file, where spot, before string) meaning {
	if len(s.bearers) < 2 {
		return meansSubject
	}
	before = lastBytes(before)
	left := s.bearers
	for _, fits := range []func(bearer) bool{
		func(b bearer) bool { return b.isNamedBy(before) },
		func(b bearer) bool { return b.lines[f.path][where] != nil },
		func(b bearer) bool { return f.member != nil && b.Repo == f.member.Name },
		func(b bearer) bool { return b.folder != "" && slices.Contains(strings.Split(f.path, "/"), b.folder) },
		func(b bearer) bool { return f.isTiedTo(b.folder) },
	} {
		fitting := slices.DeleteFunc(slices.Clone(left), func(b bearer) bool { return !fits(b) })
		if len(fitting) > 0 {
			left = fitting
		}
	}
	switch {
	case !slices.ContainsFunc(left, func(b bearer) bool { return b.Item == s.item }):
		return meansNamesake
	case len(left) > 1:
		return meansEither
	}
	return meansSubject
}

// isNamedBy reports whether the text before a word ends in "sibling:", "03c-payments/", "03c-" or "3C-".
func (b bearer) isNamedBy(before string) bool {
	endsIn := func(name string) bool {
		rest, ends := strings.CutSuffix(before, name)
		return ends && !continuesWord(rest, name)
	}
	if b.Repo != "" && endsIn(b.Repo+":") {
		return true
	}
	if b.folder == "" {
		return false
	}
	joined, isJoined := strings.CutSuffix(before, "-")
	written := joined[len(strings.TrimRightFunc(joined, ident.IsWordRune)):]
	first := ident.Leading(b.folder, ident.IsWordRune)
	isFirstWord := written != "" && strings.EqualFold(strings.TrimLeft(written, "0"), strings.TrimLeft(first, "0"))
	return endsIn(b.folder+"/") || (isJoined && isFirstWord)
}
