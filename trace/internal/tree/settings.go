package tree

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// settings is git's configuration, least important first.
type settings []setting

// setting is one variable. Its section and key are in lower case.
type setting struct{ section, subsection, key, value string }

func (s settings) value(section, key string) string { return s.subvalue(section, "", key) }

func (s settings) subvalue(section, subsection, key string) string {
	for _, v := range slices.Backward(s) {
		if v.section == section && v.subsection == subsection && v.key == key {
			return v.value
		}
	}
	return ""
}

// isOn reads a boolean in the section core.
func (s settings) isOn(key string, byDefault bool) bool {
	for _, v := range slices.Backward(s) {
		if v.section == "core" && v.subsection == "" && v.key == key {
			return isTrue(v.value)
		}
	}
	return byDefault
}

// ofRemotes returns every value that some remote has for a key.
func (s settings) ofRemotes(key string) settings {
	return slices.DeleteFunc(slices.Clone(s), func(v setting) bool {
		return v.section != "remote" || v.subsection == "" || v.key != key
	})
}

func isTrue(value string) bool {
	return !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(value))
}

func configHome() string { return cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")) }

func home() string {
	profile, _ := os.UserHomeDir() // It is "" if there is none.
	return cmp.Or(os.Getenv("HOME"), profile)
}

func expandHome(path string) string {
	if rest, found := strings.CutPrefix(path, "~/"); found && home() != "" {
		return filepath.Join(home(), rest)
	}
	return path
}

// User returns the name and address that git would record as a commit's author.
// Where git would guess one from the machine's accounts, it is "".
func (r *Repo) User() (name, email string) {
	s := r.settings
	name = cmp.Or(os.Getenv("GIT_AUTHOR_NAME"), s.value("author", "name"), s.value("user", "name"))
	email = cmp.Or(os.Getenv("GIT_AUTHOR_EMAIL"), s.value("author", "email"), s.value("user", "email"))
	if email == "" && !isTrue(s.value("user", "useconfigonly")) {
		email = os.Getenv("EMAIL")
	}
	return asInCommit(name), asInCommit(email)
}

// asInCommit drops what git does from a name or an address: its delimiters, and signs at either end.
func asInCommit(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`,:;<>"\'`, r) })
	return strings.NewReplacer("\n", "", "<", "", ">", "").Replace(text)
}

// Remote returns the address of the remote named origin, which may hold credentials, or "".
func (r *Repo) Remote() string { return r.settings.subvalue("remote", "origin", "url") }

// FetchesNoTags reports whether the repository has remotes, and "git fetch" takes tags from none of them.
func (r *Repo) FetchesNoTags() bool {
	followsTags := func(url setting) bool {
		return r.settings.subvalue("remote", url.subsection, "tagopt") != "--no-tags"
	}
	urls := r.settings.ofRemotes("url")
	return len(urls) > 0 && !slices.ContainsFunc(urls, followsTags) &&
		!slices.ContainsFunc(r.settings.ofRemotes("fetch"), takesTags)
}

// takesTags reports whether a refspec takes anything below refs/tags.
func takesTags(refspec setting) bool {
	const tags = "refs/tags/"
	source, _, _ := strings.Cut(strings.TrimPrefix(refspec.value, "+"), ":")
	start, _, isPattern := strings.Cut(source, "*")
	return strings.HasPrefix(source, tags) || (isPattern && strings.HasPrefix(tags, start))
}
