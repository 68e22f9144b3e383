package sitedata

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/repo"
)

// sourceURL returns the address of a hosted line at this commit, with {path} and {line} left to fill in, or "".
func sourceURL(r *repo.Repo) string {
	commit := r.CommitRead()
	if commit == "" {
		return ""
	}
	if pattern := r.Config.Site.SourceURL; pattern != "" {
		return strings.ReplaceAll(withoutCredentials(pattern), "{commit}", commit)
	}
	prefix := (&url.URL{Path: r.Prefix()}).EscapedPath()
	return strings.NewReplacer("{commit}", commit, "{path}", prefix+"{path}").Replace(hostPattern(r.Git.Remote()))
}

var (
	// scpRemote is git's short form for SSH, as in git@host:owner/name.git.
	scpRemote = regexp.MustCompile(`^(?:[^/]*@)?([\w.-]+):([^/].*)$`)
	// plainPath keeps out whatever a remote holds that is not the name of a repository.
	plainPath = regexp.MustCompile(`^[\w.~-]+(/[\w.~-]+)+$`)
	userInfo  = regexp.MustCompile(`^([a-zA-Z]+://)[^/]*@`)
)

// hostPattern knows GitHub and GitLab by the host's name. It builds the address from
// the remote's host and path alone, so that no user, password or query is carried over.
func hostPattern(remote string) string {
	if parts := scpRemote.FindStringSubmatch(remote); parts != nil {
		remote = "ssh://" + parts[1] + "/" + parts[2]
	}
	u, err := url.Parse(remote)
	if err != nil {
		return ""
	}
	repository := strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git")
	if !plainPath.MatchString(repository) {
		return ""
	}
	host := u.Scheme + "://" + u.Host
	if u.Scheme != "http" && u.Scheme != "https" {
		// Both services answer SSH on port 443 under a name of its own.
		host = "https://" + strings.TrimPrefix(strings.TrimPrefix(u.Hostname(), "ssh."), "altssh.")
	}
	switch name := strings.ToLower(u.Hostname()); {
	case strings.Contains(name, "github."):
		return host + "/" + repository + "/blob/{commit}/{path}?plain=1#L{line}"
	case strings.Contains(name, "gitlab."):
		return host + "/" + repository + "/-/blob/{commit}/{path}?plain=1#L{line}"
	}
	return ""
}

// withoutCredentials takes any user and password out of a configured address.
func withoutCredentials(pattern string) string { return userInfo.ReplaceAllString(pattern, "$1") }
