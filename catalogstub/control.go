package catalogstub

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// HealthPath answers with Greeting, which tells a stub from a live hub.
const (
	HealthPath = "/control/health"
	Greeting   = "catalogstub 1\n"
)

// maxControlBody leaves room for the largest bundle that a host accepts, in base64.
const maxControlBody = 128 << 20

func (h *Handler) routeControl() {
	h.HandleFunc("GET "+HealthPath, func(w http.ResponseWriter, _ *http.Request) {
		flush(w, []byte(Greeting))
	})
	h.HandleFunc("PUT /control/{catalog}/skills", receive(func(r *http.Request, skill Skill) error {
		if skill.ID == "" || (skill.Source != Hub && skill.Source != ClawHub && skill.Source != SkillHubCN) {
			return fmt.Errorf("a skill needs an id, and a source of %s, %s or %s", Hub, ClawHub, SkillHubCN)
		}
		h.catalog(r).publish(skill)
		return nil
	}))
	h.HandleFunc("DELETE /control/{catalog}/skills/{source}/{id}", func(_ http.ResponseWriter, r *http.Request) {
		h.catalog(r).withdraw(Source(r.PathValue("source")), r.PathValue("id"))
	})
	h.HandleFunc("PUT /control/{catalog}/fault", receive(func(r *http.Request, fault Fault) error {
		if !fault.valid() {
			return fmt.Errorf("unknown fault %q: want one of %q", fault.Kind, faultKinds)
		}
		h.catalog(r).setFault(fault)
		return nil
	}))
	h.HandleFunc("GET /control/{catalog}/fault/struck", func(_ http.ResponseWriter, r *http.Request) {
		_, struck := h.catalog(r).log()
		select {
		case <-struck:
		case <-r.Context().Done():
		}
	})
	h.HandleFunc("GET /control/{catalog}/requests", func(w http.ResponseWriter, r *http.Request) {
		requests, _ := h.catalog(r).log()
		jsonReply(http.StatusOK, requests).write(w)
	})
	h.HandleFunc("DELETE /control/{catalog}", func(_ http.ResponseWriter, r *http.Request) {
		h.catalog(r).setFault(Fault{})
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.catalogs, r.PathValue("catalog"))
	})
}

func receive[T any](apply func(*http.Request, T) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var value T
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxControlBody)).Decode(&value)
		if err == nil {
			err = apply(r, value)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}
}
