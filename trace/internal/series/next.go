package series

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// Next returns the first free ID after the highest of one series, without its folder.
// near is a file or a folder, or "". The series is the one most in use there, or else in the whole type.
func (r *Register) Next(near string) (string, error) {
	for _, f := range r.own.Faults() {
		if f.Code == codes.UnreadableFile && r.itemType.Holds(f.Path) && !lang.IsSource(f.Path) {
			return "", fmt.Errorf("cannot tell which IDs were given out: %s: %s; %s", f.Path, f.Message, f.Fix)
		}
	}
	model := r.model(near)
	if model == "" {
		return "", fmt.Errorf("there is no numbered %s to count on from; choose this ID yourself", r.itemType.Label)
	}
	folder := ""
	if near != "" {
		folder = r.idIn(path.Join(r.folderOf(near), "file"), "").Folder
	}
	stem, digits, suffix := ident.Numbered(model)
	highest := 0
	for _, id := range r.allGiven() {
		otherStem, otherDigits, _ := ident.Numbered(id.Bare)
		number, err := strconv.Atoi(otherDigits)
		if err == nil && otherStem == stem && id.mayBe(ID{folder, id.Bare}) {
			highest = max(highest, number)
		}
	}
	// Only a zero in front shows that the numbers have one width.
	width := 1
	if strings.HasPrefix(digits, "0") {
		width = len(digits)
	}
	for number := highest + 1; number > 0; number++ {
		next := r.inShape(stem, number, suffix, width, len(digits))
		if next == "" {
			break
		}
		id := ID{folder, ident.Stable(next)}
		if !slices.ContainsFunc(r.spoken, func(u use) bool { return id.mayBe(u.ID) }) {
			return next, nil
		}
	}
	return "", fmt.Errorf("the series of %s is full; widen types.%s.id in %s", model, r.itemType.Name, config.FileName)
}

func (r *Register) allGiven() []ID {
	var ids []ID
	for _, u := range r.given {
		ids = append(ids, u.ID)
	}
	if r.history != nil {
		for _, t := range r.history.tips {
			ids = append(ids, t.ids...)
		}
	}
	return ids
}

// inShape returns the plainest ID with a number that the type allows, or "".
func (r *Register) inShape(stem string, number int, suffix string, widths ...int) string {
	for _, width := range widths {
		for _, ending := range []string{"", suffix, "~1", suffix + "~1"} {
			id := fmt.Sprintf("%s%0*d%s", stem, width, number, ending)
			if r.itemType.ID == nil || r.itemType.ID.Matches(id) {
				return id
			}
		}
	}
	return ""
}

// folderOf returns a path itself if it is a folder, and else the folder that it is in.
func (r *Register) folderOf(near string) string {
	_, err := r.own.Disk.ListFolder(r.own.OnDisk(near))
	if err == nil {
		return near
	}
	return path.Dir(near)
}

// model returns an ID of the series that is to go on, or "".
func (r *Register) model(near string) string {
	var inFile, inFolder, all []string
	folder := r.folderOf(near) + "/"
	for _, item := range r.own.Graph.Items() {
		if !item.IsLocal() || item.Type != r.itemType.Name {
			continue
		}
		bare := Of(r.itemType, item).Bare
		all = append(all, bare)
		if item.Path == near {
			inFile = append(inFile, bare)
		}
		if strings.HasPrefix(item.Path, folder) {
			inFolder = append(inFolder, bare)
		}
	}
	var elsewhere []string
	for _, id := range r.allGiven() {
		elsewhere = append(elsewhere, id.Bare)
	}
	model := cmp.Or(commonest(inFile), commonest(inFolder), commonest(all), commonest(elsewhere))
	if model == "" && r.itemType.ID != nil {
		return r.itemType.ID.First()
	}
	return model
}

// commonest returns the lowest ID of the longest series, or "". The parts of an item, as in REQ-1.2, are no series,
// and nor are a few IDs with a digit among many that are names.
func commonest(ids []string) string {
	slices.SortFunc(ids, trace.CompareIDs)
	isID := map[string]bool{}
	for _, id := range ids {
		isID[id] = true
	}
	lengths := map[string]int{}
	lowest := map[string]string{}
	longest, model := 0, ""
	for _, id := range ids {
		stem, digits, _ := ident.Numbered(id)
		if digits == "" || isID[strings.TrimRight(stem, "-_.")] {
			continue
		}
		lengths[stem]++
		lowest[stem] = cmp.Or(lowest[stem], id)
		if lengths[stem] > longest {
			longest = lengths[stem]
			model = lowest[stem]
		}
	}
	hasDigit := func(id string) bool { return strings.ContainsFunc(id, unicode.IsDigit) }
	if names := slices.DeleteFunc(slices.Clone(ids), hasDigit); 2*len(names) > len(ids) {
		return ""
	}
	return model
}
