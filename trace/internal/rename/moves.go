package rename

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/report"
)

// This file deals with the ID in the names of files and folders.

// pathName is how a line may refer to a file or a folder that has the ID in its name.
type pathName struct {
	text string
	// offset is that of the ID in the text.
	offset int
	moves  bool
}

// inName returns each spelling of the ID in the name of a file or a folder.
func (r *plan) inName(name string) []span {
	return slices.DeleteFunc(r.spelling.in(name), func(at span) bool { return goesOn(name[at[1]:]) })
}

// planMoves moves documents and what they show.
// Programs refer to other files, and to folders, in ways that it cannot follow.
func (r *plan) planMoves() {
	isFigure := map[string]bool{}
	for _, file := range r.own.Scanned.Files {
		for _, figure := range file.Figures {
			isFigure[figure] = true
		}
	}
	for _, file := range r.own.Files.Files {
		if !r.spelling.loose.MatchString(file.Path) {
			continue
		}
		r.leaveFolders(file.Path)
		name := path.Base(file.Path)
		found := r.inName(name)
		if len(found) == 0 {
			continue
		}
		moves := r.mayMove(file.Path, isFigure[file.Path])
		stem := strings.TrimSuffix(name, path.Ext(name))
		for _, at := range found {
			r.paths = append(r.paths, pathName{name, at[0], moves})
			// A wiki's link and a table of contents leave the extension out.
			if moves && len(stem) > at[1]-at[0] {
				r.paths = append(r.paths, pathName{stem, at[0], moves})
			}
		}
		if !moves {
			continue
		}
		for _, at := range slices.Backward(found) {
			name = name[:at[0]] + r.spelling.like(name[at[0]:at[1]]) + name[at[1]:]
		}
		r.Moves = append(r.Moves, report.FileMove{From: file.Path, To: path.Join(path.Dir(file.Path), name)})
	}
}

// mayMove leaves a file that is about the item, and must stay.
func (r *plan) mayMove(file string, isFigure bool) bool {
	at := trace.Place{Path: file}
	isSure, why := r.isMeant(at, "")
	switch {
	case !isSure:
	case r.whyKept(file) != "":
		why = r.whyKept(file)
	case !isFigure && !isDocument(r.own.Config, file):
		why = "the ID is in the name of a file that is no document, and that programs may need"
	default:
		return true
	}
	if why != "" {
		r.leave(at, why)
	}
	return false
}

func (r *plan) leaveFolders(file string) {
	names := strings.Split(file, "/")
	for i, name := range names[:len(names)-1] {
		for _, at := range r.inName(name) {
			r.leave(trace.Place{Path: path.Join(names[:i+1]...)}, "the ID is in the name of a folder")
			r.paths = append(r.paths, pathName{text: name + "/" + names[i+1], offset: at[0]})
		}
	}
}

// pathsAt reports whether a spelling in a line is part of the name of a file that moves, or of something that stays.
func (r *plan) pathsAt(line string, at span) (moves, stays bool) {
	for _, name := range r.paths {
		start := at[0] - name.offset
		if start >= 0 && strings.HasPrefix(line[start:], name.text) {
			rest := line[start+len(name.text):]
			isWhole := partsAt(line, start) && ident.Leading(rest, ident.IsWordRune) == ""
			moves = moves || (isWhole && name.moves)
			stays = stays || (isWhole && !name.moves)
		}
	}
	return moves, stays
}
