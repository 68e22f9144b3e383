package repo

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// pastSources reads what the externals and siblings declared at a baseline, each in its own history.
type pastSources struct {
	*Repo
	byMoment map[sourceAt]*baseline.Declared
	// byVersion holds what was read, by the source's name and the objects that it was read from.
	byVersion map[string]*baseline.Declared
	homes     map[[2]string]*home
}

type sourceAt struct {
	baseline.Source
	tag string
}

// home is the git repository that holds a source.
type home struct {
	Folder
	// file is the path from the top, for a source that is one file.
	file     string
	timeline *tree.Timeline
	// pinned is set for a ref that does not move.
	pinned tree.Hash
	// last saves extracting again what two commits share.
	last *read.Result
}

// Sources starts reading the past of the externals and siblings.
func (r *Repo) Sources() baseline.Sources {
	return &pastSources{r, map[sourceAt]*baseline.Declared{}, map[string]*baseline.Declared{}, map[[2]string]*home{}}
}

func (p *pastSources) Uncomparable(source baseline.Source) error {
	if i := slices.IndexFunc(
		p.Siblings,
		func(s Source) bool { return s.Sibling == source.Name },
	); source.IsSibling &&
		i >= 0 {
		return p.Siblings[i].Uncomparable
	}
	return nil
}

func (p *pastSources) At(source baseline.Source, moment baseline.Moment) *baseline.Declared {
	key := sourceAt{source, moment.Name}
	if p.byMoment[key] != nil {
		return p.byMoment[key]
	}
	// For a source that the baseline does not name, today's entry stands in.
	var declared *baseline.Declared
	var wasNamed bool
	if source.IsSibling {
		then := moment.Config.SiblingAs(source.Name, p.Config)
		wasNamed = then.Name != ""
		declared = p.siblingAt(cmp.Or(then, p.Config.SiblingAs(source.Name, p.Config)), moment)
	} else {
		entries := slices.Concat(moment.Config.Externals, p.Config.Externals)
		i := slices.IndexFunc(entries, func(e config.External) bool { return e.Name == source.Name })
		wasNamed = i < len(moment.Config.Externals)
		declared = p.externalAt(entries[i], moment)
	}
	if declared.Unknown != nil && !wasNamed {
		declared = &baseline.Declared{}
	}
	p.byMoment[key] = declared
	return declared
}

func (p *pastSources) externalAt(e config.External, moment baseline.Moment) *baseline.Declared {
	declare := func(texts ...namedText) ([]*trace.Item, error) {
		catalog, _, err := declareExternal(e, texts)
		return catalog.Documents(), err
	}
	if !isDoorstopDocument(e.Source) {
		return p.fileAt(e.Name, e.Source, moment, func(text string) ([]*trace.Item, error) {
			return declare(namedText{e.Source, text})
		})
	}
	h := p.homeOf(e.Source)
	return p.merged(e.Name, e.Source, h, moment, func(commit tree.Hash) (tree.Hash, func() ([]*trace.Item, error)) {
		return commit, func() ([]*trace.Item, error) {
			beside := func(file string) (string, error) {
				return h.Git.ReadFromTop(commit, path.Join(path.Dir(h.file), path.Base(file)))
			}
			list := func(string) ([]string, error) { return h.Git.NamesFromTop(commit, path.Dir(h.file)) }
			texts, err := externalTexts(e.Source, beside, list)
			if err != nil {
				return nil, err
			}
			return declare(texts...)
		}
	})
}

// homeOf returns the repository that holds a file.
func (p *pastSources) homeOf(file string) *home {
	key := [2]string{file}
	if p.homes[key] == nil {
		git, fromTop := p.Disk.Holding(p.OnDisk(file))
		p.homes[key] = &home{Folder: Folder{Git: git}, file: fromTop}
		p.homes[key].follow("")
	}
	return p.homes[key]
}

func (p *pastSources) siblingAt(entry config.Sibling, moment baseline.Moment) *baseline.Declared {
	if entry.Export != "" {
		declared := p.fileAt(entry.Name, entry.Export, moment, exportedItems)
		if declared.Unknown == nil || entry.Path == "" {
			return declared
		}
	}
	h := p.checkoutOf(entry)
	return p.merged(entry.Name, entry.Path, h, moment, func(commit tree.Hash) (tree.Hash, func() ([]*trace.Item, error)) {
		return commit, func() ([]*trace.Item, error) { return h.itemsAt(commit) }
	})
}

func exportedItems(text string) ([]*trace.Item, error) {
	export, err := federation.ParseExport(text)
	if err != nil {
		return nil, err
	}
	return resolve.Listed(export.Config, export.Items, func(*trace.Item) {}).Documents(), export.Uncomparable()
}

func (h *home) itemsAt(commit tree.Hash) ([]*trace.Item, error) {
	c, err := h.ConfigAt(commit, commit.String())
	if err == nil && c == nil {
		c, err = h.ReadConfig(config.FileName)
	}
	if err != nil {
		return nil, err
	}
	files, err := h.Git.Revision(commit)
	if err != nil {
		return nil, err
	}
	options := read.Options{DocumentsOnly: true, Reusable: true, Earlier: h.last}
	scan, err := h.Scan(Version{Files: files, Commit: commit, Config: c}, options)
	if err != nil {
		return nil, err
	}
	h.last = scan.Scanned
	catalog, _ := scan.Declarations(func(*trace.Item) {})
	return catalog.Documents(), nil
}

// fileAt is for a source that is one file.
func (p *pastSources) fileAt(
	name, source string,
	moment baseline.Moment,
	declare func(text string) ([]*trace.Item, error),
) *baseline.Declared {
	h := p.homeOf(source)
	return p.merged(name, source, h, moment, func(commit tree.Hash) (tree.Hash, func() ([]*trace.Item, error)) {
		file, err := h.Git.FileFromTop(commit, h.file)
		return file.Blob, func() ([]*trace.Item, error) {
			if file.Path == "" {
				return nil, cmp.Or(err, errors.New("it was not committed"))
			}
			text, err := h.Git.ReadUpTo(file, limit.Export)
			if err != nil {
				return nil, err
			}
			return declare(text)
		}
	})
}

func (p *pastSources) checkoutOf(entry config.Sibling) *home {
	key := [2]string{entry.Path, "@" + entry.Ref}
	if p.homes[key] == nil {
		h := &home{Folder: Folder{Disk: p.Disk, Root: tree.RealPath(p.OnDisk(entry.Path))}}
		if h.Git = p.Disk.OpenBare(h.Root); h.Git == nil && p.Disk.Exists(h.Root) {
			h.Git, _ = p.Disk.OpenRepo(h.Root) // One that cannot be opened has no history.
		}
		h.follow(entry.Ref)
		p.homes[key] = h
	}
	return p.homes[key]
}

// follow starts at a ref or, given "", at what is checked out.
func (h *home) follow(ref string) {
	if h.Git == nil {
		return
	}
	tip, _ := h.Git.Resolve(cmp.Or(ref, "HEAD")) // One that is not there has no history.
	h.timeline = h.Git.Timeline(tip)
	tags, _ := h.Git.Tags(func(name string) bool { return name == ref || "refs/tags/"+name == ref })
	if len(tags) > 0 || tree.IsHash(ref) {
		h.pinned = tip
	}
}

// readAt names the object that holds a source in a commit, and gives a way to read its items.
type readAt func(commit tree.Hash) (object tree.Hash, items func() ([]*trace.Item, error))

// merged reads a source at each commit that it may have been at. Of two wordings, it keeps the older.
func (p *pastSources) merged(name, path string, h *home, moment baseline.Moment, at readAt) *baseline.Declared {
	if h.Git == nil {
		return &baseline.Declared{Unknown: fmt.Errorf("%s is in no git repository", path)}
	}
	commits := []tree.Hash{h.pinned}
	if h.pinned.IsZero() {
		commits = h.timeline.Beside(p.Git, moment.Tag)
	}
	key := name
	var readers []func() ([]*trace.Item, error)
	for _, commit := range commits {
		object, items := at(commit)
		key += " " + object.String()
		readers = append(readers, items)
	}
	if p.byVersion[key] != nil {
		return p.byVersion[key]
	}
	declared := &baseline.Declared{Unknown: fmt.Errorf("the history of %s does not go back so far", path)}
	for _, read := range slices.Backward(readers) {
		items, err := read()
		switch {
		case err == nil && declared.Items == nil:
			declared = &baseline.Declared{Items: map[string]*trace.Item{}}
		case err != nil && declared.Items == nil:
			declared.Unknown = fmt.Errorf("%s cannot be read as it was then: %w", path, err)
		}
		for i := 0; err == nil && i < len(items); i++ {
			declared.Items[items[i].StableID()] = items[i]
		}
	}
	p.byVersion[key] = declared
	return declared
}
