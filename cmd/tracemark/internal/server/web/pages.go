package web

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"html"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site"
)

//go:embed live
var live embed.FS

// patienceOfPolls keeps browsers that ask for the version from taking more than about a tenth of the server's time.
const patienceOfPolls = 10

// ServeHTTP looks names up among the addresses of the site. None is taken for a path on the disk.
func (s *liveSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := nameAt(r.URL.Path)
	if content, err := live.ReadFile(name); err == nil {
		send(w, http.StatusOK, name, content)
		return
	}
	switch extension, last := path.Ext(name), s.shown.Load(); {
	case name == "live/version.txt":
		shown := nameAt(r.URL.Query().Get("page"))
		send(w, http.StatusOK, name, []byte(s.current(patienceOfPolls).versionOf(shown)))
	case extension == ".html":
		s.current(0).sendPage(w, name)
	case last != nil && (extension == ".js" || extension == ".css" || path.Dir(name) == "images"):
		// What a page loads need not wait for a reading, after which the page is loaded again.
		last.sendFile(w, name)
	default:
		s.current(0).sendDownload(w, name)
	}
}

func nameAt(urlPath string) string { return cmp.Or(strings.TrimPrefix(urlPath, "/"), "index.html") }

// sendDownload gives nothing that is out of date, since a download cannot show the error.
func (e *edition) sendDownload(w http.ResponseWriter, name string) {
	if e.failure != "" {
		refuse(w, http.StatusServiceUnavailable, e.failure)
		return
	}
	e.sendFile(w, name)
}

func (e *edition) sendFile(w http.ResponseWriter, name string) {
	content, err := e.content(name)
	switch {
	case errors.Is(err, site.ErrNoFile):
		refuse(w, http.StatusNotFound, err.Error())
	case err != nil:
		refuse(w, http.StatusInternalServerError, workspace.Message(err))
	default:
		send(w, http.StatusOK, name, content)
	}
}

func (e *edition) content(name string) ([]byte, error) {
	if e.reading == nil {
		return nil, site.ErrNoFile
	}
	return e.file(name)
}

// The markup that a served page has beyond the site's own.
const (
	barePage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>%[1]s</title>
<link rel="icon" href="data:,">
<main class="live-bare"><h1>%[1]s</h1><p>%[2]s</p></main>
`
	failureBanner = `<aside class="live-banner" role="alert"><b>%s</b><pre tabindex="0">%s</pre></aside>` + "\n"
	refresher     = `<link rel="stylesheet" href="/live/live.css">` + "\n" + `<script defer src="/live/live.js" data-version="%s"></script>` + "\n"
)

// sendPage gives a page that refreshes itself even where the site has none, since the next save may bring it.
func (e *edition) sendPage(w http.ResponseWriter, name string) {
	status, page := e.page(name)
	page = fmt.Appendf(page, refresher, e.version(e.note(name, status, page)))
	send(w, status, name, page)
}

// page returns one with the banner of any failure.
func (e *edition) page(name string) (status int, page []byte) {
	page, err := e.content(name)
	status, heading, failure := http.StatusOK, "Out of date: this is the last site that could be built.", e.failure
	switch {
	case e.reading == nil:
		status, heading = http.StatusServiceUnavailable, "The site cannot be built."
		page = fmt.Appendf(nil, barePage, "No site yet", "It appears here when the error below is mended.")
	case errors.Is(err, site.ErrNoFile):
		status = http.StatusNotFound
		const advice = `Its item or file may be gone. <a href="/">Go to the overview</a>.`
		page = fmt.Appendf(nil, barePage, "No such page", advice)
	case err != nil:
		status, heading = http.StatusInternalServerError, "This page cannot be built."
		failure = workspace.Message(err)
		page = fmt.Appendf(nil, barePage, "No page yet", "It appears here when the error below is mended.")
	}
	if failure == "" {
		return status, page
	}
	lines := strings.Split(failure, "\n")
	for i, line := range lines {
		lines[i] = html.EscapeString(render.Printable(line))
	}
	return status, fmt.Appendf(page, failureBanner, heading, strings.Join(lines, "\n"))
}

// note returns the digest of a page. It keeps that only if the site has the page, which bounds how many are kept.
func (e *edition) note(name string, status int, page []byte) string {
	digest := fmt.Sprintf("%.8x", sha256.Sum256(page))
	if status == http.StatusOK {
		e.digests.Store(name, digest)
	}
	return digest
}

// versionOf answers the poll of a browser that shows a page.
func (e *edition) versionOf(name string) string {
	digest, isKnown := e.digests.Load(name)
	if isKnown {
		return e.version(digest.(string))
	}
	status, page := e.page(name)
	return e.version(e.note(name, status, page))
}

// version has a page's digest, and then the reading that the page's data and images come from.
func (e *edition) version(digest string) string {
	if e.reading == nil {
		return digest + " none"
	}
	return digest + " " + e.id
}

func send(w http.ResponseWriter, status int, name string, content []byte) {
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	w.WriteHeader(status)
	_, _ = w.Write(content) // Only the client could be told.
}
