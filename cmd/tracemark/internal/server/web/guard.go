package web

import (
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// policy lets a page load only from this server. Pictures and tables have style attributes.
const policy = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; " +
	"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// guard lets through only reads, and none that another site's page makes a browser send.
type guard struct {
	host string
	// exposed is set when the server listens beyond loopback.
	exposed bool
	next    http.Handler
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer",
		// The site's data are scripts, which any page could otherwise include.
		"Cross-Origin-Resource-Policy": "same-origin",
		"Cache-Control":                "no-store",
	} {
		w.Header().Set(name, value)
	}
	switch {
	case !g.isOwnHost(r.Host):
		refuse(w, http.StatusForbidden, "the Host header does not name this server; use the address that it printed")
	case isCrossSite(r):
		refuse(w, http.StatusForbidden, "a page of another site may not read from this server")
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed, "this server only reads; use GET")
	case r.ContentLength != 0:
		w.Header().Set("Connection", "close")
		refuse(w, http.StatusRequestEntityTooLarge, "send no body; arguments go in the address")
	default:
		g.next.ServeHTTP(w, r)
	}
}

// isOwnHost refuses any name that someone else could point at this machine, which is how DNS rebinding works.
// The port does not count, so that it can be forwarded.
func (g guard) isOwnHost(header string) bool {
	host := hostOf(header)
	if ip := net.ParseIP(host); ip != nil {
		return g.exposed || ip.IsLoopback()
	}
	return host != "" && (strings.EqualFold(host, "localhost") || strings.EqualFold(host, g.host))
}

func hostOf(address string) string { return (&url.URL{Host: address}).Hostname() }

// isCrossSite allows a link from elsewhere to a page, since the linking site cannot read where it leads.
func isCrossSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return true
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	return r.Header.Get("Sec-Fetch-Dest") != "document" || strings.HasPrefix(r.URL.Path, "/api/")
}

// problem is an error in the form of RFC 9457.
type problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
}

func refuse(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(problem{http.StatusText(status), status, detail}) // Only the client could be told.
}
