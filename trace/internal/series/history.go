package series

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// This file reads what the branches and tags of the clone have given out.

// history is the documents at every tip.
type history struct {
	*Register
	documents *read.Documents
	head      tree.Hash
	// isDeclared holds the IDs that the working tree declares.
	isDeclared map[ID]bool
	// byFile holds the other IDs that each version of a document declares.
	byFile map[tree.File][]ID
	tips   []tip
}

// tip holds the IDs that a branch or a tag declares, and the working tree does not.
type tip struct {
	tree.Tip
	ids []ID
}

func (h *history) readTips() error {
	h.isDeclared = map[ID]bool{}
	h.byFile = map[tree.File][]ID{}
	for _, u := range h.given {
		if u.isDeclaration {
			h.isDeclared[u.ID] = true
		}
	}
	var err error
	h.head, _, err = h.own.Git.Head()
	if err != nil {
		return err
	}
	tips, err := h.own.Git.Tips()
	if err != nil {
		return err
	}
	for _, t := range tips {
		ids, err := h.idsAt(t.Commit)
		if err != nil {
			return err
		}
		h.tips = append(h.tips, tip{t, ids})
		if err := h.addMovedRequests(t); err != nil {
			return err
		}
	}
	return nil
}

// addMovedRequests reads the requests of a tip that keeps them in another folder than today's.
func (h *history) addMovedRequests(t tree.Tip) error {
	file, isThere, err := h.own.Git.FileAt(t.Commit, config.FileName)
	if err != nil || !isThere {
		return err
	}
	then, err := baseline.StoredConfig(h.own.Git, file, t.Name)
	if err != nil {
		return nil //nolint:nilerr // Under a configuration that does not load, nothing was reserved.
	}
	return h.addRequestsOfTips(then.ChangeRequests.Dir)
}

func (h *history) idsAt(commit tree.Hash) ([]ID, error) {
	files, err := h.own.Git.Revision(commit)
	if err != nil {
		return nil, err
	}
	var all []ID
	for _, file := range files.Files {
		ids, isKnown := h.byFile[file]
		if !isKnown {
			ids, err = h.idsIn(file)
			if err != nil {
				return nil, err
			}
			h.byFile[file] = ids
		}
		all = append(all, ids...)
	}
	return all, nil
}

// idsIn does not ask whether the type's files hold the document, since they may have been others then.
func (h *history) idsIn(file tree.File) ([]ID, error) {
	c := h.own.Config
	if c.Skips(file.Path) || (!read.IsProse(file.Path) && !read.HoldsItems(c, file.Path)) {
		return nil, nil
	}
	text, err := h.own.Git.ReadText(file)
	if errors.Is(err, tree.ErrObject) {
		return nil, err
	}
	if !h.mayHoldOthers(file.Path, text) {
		return nil, nil
	}
	var ids []ID
	// What is no document of its format declared nothing then, either.
	extracted, _ := h.documents.Extract(file.Path, text)
	for i := 0; extracted != nil && i < len(extracted.Declarations); i++ {
		item := &extracted.Declarations[i].Item
		id := h.idIn(file.Path, item.ID)
		if item.Type == h.itemType.Name && !h.isDeclared[id] {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// mayHoldOthers saves parsing a document of Markdown whose IDs are all declared today, as most are.
func (h *history) mayHoldOthers(file, text string) bool {
	if h.itemType.ID == nil || !config.IsMarkdown(file) {
		return true
	}
	patterns := ident.Set{h.itemType.ID}
	named, _ := patterns.InName(path.Base(file))
	if named != "" && !h.isDeclared[h.idIn(file, named)] {
		return true
	}
	for _, word := range patterns.All(strings.ReplaceAll(ident.Clean(text), `\`, "")) {
		if !h.isDeclared[h.idIn(file, word)] {
			return true
		}
	}
	return false
}

// holder says which baseline or branch holds an ID, or is "".
func (h *history) holder(id ID) string {
	for _, t := range h.tips {
		if !slices.ContainsFunc(t.ids, id.mayBe) {
			continue
		}
		if slices.ContainsFunc(h.own.Config.Baselines, func(b config.Baseline) bool { return b.Freezes(t.Name) }) {
			return "used at the baseline " + t.Name
		}
		// Where history cannot tell, the branch holds the ID.
		var inherited []ID
		parting, err := h.own.Git.MergeBase(h.head, t.Commit)
		if err == nil {
			inherited, _ = h.idsAt(parting)
		}
		if !slices.ContainsFunc(inherited, id.mayBe) {
			return "used on " + t.Name
		}
	}
	return ""
}

// addRequestsOfTips reads the requests that only other branches of their repository have.
func (r *Register) addRequestsOfTips(dir string) error {
	if dir == "" || slices.Contains(r.requestFolders, dir) {
		return nil
	}
	r.requestFolders = append(r.requestFolders, dir)
	home := r.own.HomeOf(dir)
	if home.Git == nil {
		return nil
	}
	tips, err := home.Git.Tips()
	if err != nil {
		return err
	}
	folders := home.Git.FolderHistory()
	isRead := map[tree.File]bool{}
	for _, t := range tips {
		files, err := folders.FilesAt(t.Commit, home.Folder)
		if err != nil {
			return err
		}
		for _, file := range files {
			id := config.RequestID(file.Path)
			if id == "" || isRead[file] {
				continue
			}
			isRead[file] = true
			text, err := home.Git.ReadText(file)
			if errors.Is(err, tree.ErrObject) {
				return err
			}
			today := r.own.Control().Requests.Find(id)
			r.addRequest(text, use{where: "reserved by " + id + " on " + t.Name, request: today})
		}
	}
	return nil
}
