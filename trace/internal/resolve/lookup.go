package resolve

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/doorstop"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// targetsOf returns the items that a citation refers to. Where it cannot be
// sure of them it reports why and returns none: it never guesses.
func (l *linker) targetsOf(at citing) []*trace.Item {
	if at.IsShort || at.Clause != "" {
		return l.looseTarget(at)
	}
	if at.IsFile {
		return l.codeIn(at)
	}
	found := l.lookup(at, at.ID)
	if len(found) == 0 && at.IsRelation && isDoorstopItem(at.item) {
		found = l.catalog.byDoorstopKey()[doorstop.Key(at.ID)]
	}
	if at.Through != "" {
		return l.expand(at, found, l.lookup(at, at.Through))
	}
	switch {
	case len(found) == 0:
		l.reportUnknown(at)
	case len(found) > 1 || l.namesLostFeature(at, found[0]):
		l.reportAmbiguous(at, found)
	default:
		return found
	}
	return nil
}

// looseTarget returns the one item that a word which fits no pattern stands for. If there is none, the word is
// malformed.
func (l *linker) looseTarget(at citing) []*trace.Item {
	var found []*trace.Item
	if at.IsShort {
		found = l.inScope(at, l.catalog, l.catalog.short()[at.ID])
	} else {
		found = l.lookup(at, at.ID)
	}
	if len(found) == 1 && (at.Clause == "" || hasClause(found[0], at.ID, at.Clause)) {
		return found
	}
	fault := marker.Malformed(at.Line, at.ID+at.Clause)
	fault.Place = at.place()
	l.findings = append(l.findings, fault)
	return nil
}

// hasClause reports whether a line of an item's text is labelled with a letter, as "B." is, or with the ID and a
// clause.
func hasClause(item *trace.Item, id, clause string) bool {
	for line := range strings.Lines(item.Text) {
		line = ident.SkipSigns(line)
		label := ident.Word(line)
		isLetter := label == clause[1:] && unicode.IsLetter(rune(clause[1])) &&
			strings.IndexAny(line[len(label):], ".)") == 0
		if isLetter || label == id+clause {
			return true
		}
	}
	return false
}

// lookup returns the items that an ID may mean: those of this repository, else those of its sources.
func (l *linker) lookup(at citing, id string) []*trace.Item {
	if at.Repo == "" {
		if found := l.catalog.find(id); len(found) > 0 {
			return l.inScope(at, l.catalog, found)
		}
	}
	var found []*trace.Item
	for i, source := range l.sources {
		switch {
		case at.Repo != "" && at.Repo != source.Sibling,
			at.Repo == "" && (source.Owns == nil || !source.Owns.Matches(id)):
		case source.Alias && len(found) > 0:
		case source.Catalog == nil:
			found = append(found, l.placeholderFor(i, id))
		default:
			found = append(found, l.inScope(at, source.Catalog, source.Catalog.find(id))...)
		}
	}
	return found
}

func (l *linker) placeholderFor(source int, id string) *trace.Item {
	ref := trace.Ref{Repo: l.sources[source].Sibling, ID: id}
	if l.placeholder[ref] == nil {
		external := ref.Repo == ""
		item := &trace.Item{
			ID:       id,
			Repo:     ref.Repo,
			Type:     trace.TypeUnknown,
			Label:    "unverified item",
			External: external,
			Origin:   external,
		}
		l.placeholder[ref] = item
		l.placeholders = append(l.placeholders, item)
		l.unverified[source]++
	}
	return l.placeholder[ref]
}

// inScope keeps the items in the folder that a citation names, or else in those that its file is tied to.
func (l *linker) inScope(at citing, catalog *Catalog, found []*trace.Item) []*trace.Item {
	if len(found) == 0 || catalog.folderOf[found[0]] == "" {
		return found
	}
	keep := func(wanted func(folder string) bool) []*trace.Item {
		return slices.DeleteFunc(
			slices.Clone(found),
			func(item *trace.Item) bool { return !wanted(catalog.folderOf[item]) },
		)
	}
	if at.Folder != "" {
		// "03c-payments" goes by its name, by "03c", and by "3C".
		for _, isNamed := range []func(string) bool{
			func(folder string) bool { return folder == at.Folder },
			func(folder string) bool { return strings.EqualFold(firstWord(folder), at.Folder) },
			func(folder string) bool {
				return strings.EqualFold(strings.TrimLeft(firstWord(folder), "0"), strings.TrimLeft(at.Folder, "0"))
			},
		} {
			if named := keep(isNamed); len(named) > 0 {
				return named
			}
		}
		return nil
	}
	if tied := l.foldersOf(at); len(tied) > 0 && catalog == l.catalog {
		return keep(func(folder string) bool { return slices.Contains(tied, folder) })
	}
	return found
}

// foldersOf returns the folders that a citing file stands in, is tied to, or names as its feature.
func (l *linker) foldersOf(at citing) []string {
	if folder := l.scopeOf(at.file.Path); folder != "" {
		return []string{folder}
	}
	var folders []string
	for _, tie := range l.config.Folders {
		if tie.Globs.Match(at.file.Path) {
			folders = append(folders, tie.Name)
		}
	}
	if len(folders) > 0 {
		return folders
	}
	return slices.DeleteFunc(slices.Clone(at.file.Features), func(name string) bool { return !l.scopeNames[name] })
}

// namesLostFeature reports whether the citing file says that it is about a
// folder that no longer exists, so that a match elsewhere would be chance.
func (l *linker) namesLostFeature(at citing, match *trace.Item) bool {
	return at.Folder == "" && len(at.file.Features) > 0 && l.catalog.folderOf[match] != "" && len(l.foldersOf(at)) == 0
}

// scopeOf returns the name of the scoping folder that a file stands in or below, or "".
func (d *declarations) scopeOf(file string) string {
	for folder := path.Dir(file); len(d.scopes) > 0 && folder != "." && folder != "/"; folder = path.Dir(folder) {
		if name := d.scopes[folder]; name != "" {
			return name
		}
	}
	return ""
}

// expand returns the items of a range, if exactly one pair of its possible ends makes one.
func (l *linker) expand(at citing, firsts, lasts []*trace.Item) []*trace.Item {
	var ranges [][]*trace.Item
	for _, first := range firsts {
		for _, last := range lasts {
			if items := l.between(first, last); len(items) > 0 {
				ranges = append(ranges, items)
			}
		}
	}
	switch {
	case len(ranges) == 1 && !l.namesLostFeature(at, ranges[0][0]):
		return l.withinLimit(at, ranges[0])
	case len(ranges) > 0:
		l.reportAmbiguous(at, slices.Concat(ranges...))
	case len(firsts) == 0:
		l.report(
			at,
			codes.BadRange,
			finding.KeyRangeStart.Say("the range %s starts at an ID that is not declared", at.Target),
			"correct that end, or list the IDs",
		)
	case len(lasts) == 0:
		l.report(
			at,
			codes.BadRange,
			finding.KeyRangeEnd.Say("the range %s ends at an ID that is not declared", at.Target),
			"correct that end, or list the IDs",
		)
	default:
		l.report(
			at,
			codes.BadRange,
			finding.KeyRangeOrder.Say("%s does not run upward through one series of IDs", at.Target),
			"correct its ends, or list the IDs",
		)
	}
	return nil
}

// withinLimit returns no item once a file's ranges stand for too many, and says so once, even of a mention.
func (l *linker) withinLimit(at citing, items []*trace.Item) []*trace.Item {
	before := l.ranged[at.file.Path]
	l.ranged[at.file.Path] += len(items)
	if before+len(items) <= limit.RangeItems {
		return items
	}
	if before <= limit.RangeItems {
		l.findings = append(l.findings, finding.In(
			codes.UnreadableFile,
			at.place(),
			at.String(),
			finding.KeyRangesTooLong.Say(
				"the ranges of this file stand for more than %d items, so the rest of them are not read",
				limit.RangeItems,
			),
			"narrow the ranges, or split the file",
		))
	}
	return nil
}

// between can give only the ends of a range in a source that was not read.
func (l *linker) between(first, last *trace.Item) []*trace.Item {
	if first.Type == trace.TypeUnknown && last.Type == trace.TypeUnknown {
		return []*trace.Item{first, last}
	}
	if l.catalog.byID[first.ID] == first {
		return l.catalog.between(first, last)
	}
	for _, source := range l.sources {
		if source.Catalog != nil && source.Catalog.byID[first.ID] == first {
			return source.Catalog.between(first, last)
		}
	}
	return nil
}

func (l *linker) reportUnknown(at citing) {
	message, fix := finding.KeyUndeclared.Say(
		"%s cites %s, which is declared nowhere",
		at.item.ID,
		at.Target,
	), "correct the ID, or declare the item"
	if elsewhere := l.catalog.byBareID[at.ID]; len(elsewhere) > 0 {
		message = finding.KeyNotInFolder.Say(
			"%s cites %s, which is not declared in the folder that it refers to",
			at.item.ID,
			at.Target,
		)
		fix = "correct the ID, or name the folder, as in " + names(elsewhere)[0]
	} else if c := l.misplaced[at.ID]; c != nil {
		message = finding.KeyCitesOutside.Say(
			"%s cites %s, which is declared outside the files of its type",
			at.item.ID,
			at.Target,
		)
		declared := c.Item.Place()
		message.Related = []trace.Place{declared}
		fix = finding.MoveDeclaration + declared.String()
	} else if meant := l.catalog.identifiers().lookalike(at.ID); meant != "" {
		fix = fmt.Sprintf("write %s if that is meant, or declare the item", meant)
	}
	found := l.report(at, codes.UnknownID, message, fix)
	if c := l.misplaced[at.ID]; c != nil {
		found.Setting = finding.MoreFiles("types."+c.Item.Type+".files", c.file.Path)
	}
}

func (l *linker) reportAmbiguous(at citing, found []*trace.Item) {
	candidates := l.namesOf(at.ID, found)
	fix := "write it in full, as in " + candidates[0]
	if found[0].Repo == "" {
		fix += ", or tie this path to a folder under folders"
	}
	message := fmt.Sprintf("%s may mean %s", at.Target, words.Some(candidates))
	if l.namesLostFeature(at, found[0]) {
		message += fmt.Sprintf("; this file names the feature %s, which has no folder", at.file.Features[0])
	}
	reported := l.report(at, codes.AmbiguousID, finding.Text{Message: message}, fix)
	reported.Candidates = candidates
	if folder := l.catalog.folderOf[found[0]]; folder != "" {
		reported.Setting = trace.Setting{
			Cause: "several folders declare the IDs that are cited, and no folder is tied to the code that cites them",
			Key:   "folders", Line: `FOLDER: ["PATH/OF/ITS/CODE/**"]`,
		}
	}
}

// namesOf remembers its last answer for each ID, since an ambiguous one is often cited thousands of times.
func (l *linker) namesOf(id string, items []*trace.Item) []string {
	if !slices.Equal(l.named[id].items, items) {
		l.named[id] = namedItems{items, names(items)}
	}
	return l.named[id].names
}

type namedItems struct {
	items []*trace.Item
	names []string
}

func names(items []*trace.Item) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = item.Ref().String()
	}
	slices.SortFunc(all, trace.CompareIDs)
	return all
}

func firstWord(folder string) string {
	word, _, _ := strings.Cut(strings.ReplaceAll(folder, "_", "-"), "-")
	return word
}
