package catalogstub

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
)

const (
	jsonType = "application/json"
	zipType  = "application/zip"
)

// Endpoint is what a host is given to reach one source of one catalogue.
func Endpoint(baseURL, catalog string, source Source) string {
	return baseURL + "/c/" + url.PathEscape(catalog) + "/" + string(source)
}

var routes = []struct {
	source Source
	route  Route
	path   string
	answer func(*http.Request, offer) reply
}{
	{Hub, Search, "/openapi/v1/skills", hubSearch},
	{Hub, Detail, "/openapi/v1/skills/{id}", hubDetail},
	{Hub, Download, "/openapi/v1/skills/{id}/download", hubDownload},
	{ClawHub, Search, "/api/v1/search", clawSearch},
	{ClawHub, Detail, "/api/v1/skills/{slug}", clawDetail},
	{ClawHub, Download, "/api/v1/download", marketDownload},
	{SkillHubCN, Search, "/api/skills", cnSearch},
	{SkillHubCN, Download, "/api/v1/download", marketDownload},
}

// Handler serves the catalogues and their control API. A catalogue exists from its first use.
type Handler struct {
	http.ServeMux
	// OnRequest, if set before serving, sees each request of a host.
	OnRequest func(Request)

	mu       sync.Mutex
	catalogs map[string]*catalog
}

// NewHandler returns a stub with no skills.
func NewHandler() *Handler {
	h := &Handler{catalogs: map[string]*catalog{}}
	for _, r := range routes {
		h.HandleFunc("GET /c/{catalog}/"+string(r.source)+r.path, func(w http.ResponseWriter, request *http.Request) {
			h.serveHost(w, request, r.source, r.route, r.answer)
		})
	}
	h.HandleFunc("/c/{catalog}/{source}/", func(w http.ResponseWriter, r *http.Request) {
		h.serveHost(w, r, Source(r.PathValue("source")), Unknown, func(*http.Request, offer) reply {
			return plainRefusal(http.StatusNotFound)
		})
	})
	h.routeControl()
	return h
}

func (h *Handler) catalog(r *http.Request) *catalog {
	h.mu.Lock()
	defer h.mu.Unlock()
	name := r.PathValue("catalog")
	if h.catalogs[name] == nil {
		h.catalogs[name] = newCatalog()
	}
	return h.catalogs[name]
}

func (h *Handler) serveHost(w http.ResponseWriter, r *http.Request, source Source, route Route, answer func(*http.Request, offer) reply) {
	request := Request{
		Source: source, Route: route, Authorized: r.Header.Get("Authorization") != "",
		Target: strings.TrimPrefix(r.URL.RequestURI(), Endpoint("", r.PathValue("catalog"), source)),
	}
	if h.OnRequest != nil {
		h.OnRequest(request)
	}
	catalog := h.catalog(r)
	fault, lifted := catalog.admit(request)
	refuse := plainRefusal
	if source == Hub {
		refuse = hubRefusal
	}
	deliver(w, r, answer(r, catalog.offered(source)), fault, lifted, refuse)
}

func (o offer) search(query, limit string) offer {
	found := o.where(func(s Skill) bool { return s.matches(query) })
	if n, err := strconv.Atoi(limit); err == nil && n > 0 && n < len(found) {
		return found[:n]
	}
	return found
}

func jsonReply[T any](status int, value T) reply {
	body, err := json.Marshal(value)
	if err != nil {
		return plainRefusal(http.StatusInternalServerError)
	}
	return reply{status, jsonType, body}
}
