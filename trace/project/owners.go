package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/words"
)

// readModules reads the ownership table. If it cannot read it all, it says so in unread.
func readModules(name string, read func(string) (string, error)) (table *owners.Table, unread string) {
	text, err := read(name)
	if err == nil {
		table, err = owners.ParseTable(text)
	}
	switch {
	case err != nil:
		return nil, fmt.Sprintf("ownership: NOT READ — cannot read %s%s; its modules and owners are missing", name, baseline.Because(err))
	case len(table.Faults) > 0:
		return table, fmt.Sprintf("ownership: partly NOT READ — %s: %s", name, words.Some(table.Faults))
	}
	return table, ""
}

const gitLabCI = ".gitlab-ci.yml"

// readCodeOwners goes by GitLab's rules where the repository shows signs of living there, and else by GitHub's.
// read takes a path from the top of the repository.
func readCodeOwners(read func(string) (string, error)) (rules *owners.CodeOwners, notices []trace.Notice, err error) {
	note := func(format string, args ...any) {
		notices = append(notices, trace.Notice{Code: codes.CodeownersUnread, Message: fmt.Sprintf(format, args...)})
	}
	texts := map[string]string{}
	for _, location := range slices.Concat(owners.GitHub.Locations(), owners.GitLab.Locations(), []string{gitLabCI}) {
		text, err := read(location)
		switch {
		case errors.Is(err, tree.ErrObject):
			return nil, nil, err
		case err == nil:
			texts[location] = text
		case !errors.Is(err, fs.ErrNotExist):
			note("owners: NOT READ — %s: %v", location, err)
		}
	}
	has := func(location string) bool { _, found := texts[location]; return found }
	host := owners.GitHub
	if !has(".github/CODEOWNERS") && (has(".gitlab/CODEOWNERS") || has(gitLabCI) || owners.HasSections(cmp.Or(texts["CODEOWNERS"], texts["docs/CODEOWNERS"]))) {
		host = owners.GitLab
	}
	if i := slices.IndexFunc(host.Locations(), has); i >= 0 {
		location := host.Locations()[i]
		if rules = owners.ParseCodeOwners(texts[location], host); len(rules.Faults) > 0 {
			note("owners: partly NOT READ — %s: %s", location, words.Some(rules.Faults))
		}
	}
	return rules, notices, nil
}

func readFrom(files *tree.Tree, path string) (string, error) {
	file, found := files.Find(path)
	if !found {
		return "", fs.ErrNotExist
	}
	return files.ReadText(file)
}

// readFromTop reads a file of a commit by its path from the top of the repository.
func readFromTop(repo *tree.Repo, commit tree.Hash, path string) (string, error) {
	if commit.IsZero() {
		return "", fs.ErrNotExist
	}
	file, found, err := repo.FileFromTop(commit, path)
	if err != nil || !found {
		return "", cmp.Or(err, fs.ErrNotExist)
	}
	return repo.ReadText(file)
}
