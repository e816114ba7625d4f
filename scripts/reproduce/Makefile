# Rebuilds the experiments of the two papers. docs/reproduce.md explains it.
#
#   make -C scripts/reproduce -j2 [DATA=dir] [OUT=dir] [RUN='srun --ntasks=1']
#
# Every recipe makes its target whole or not at all, so an interrupted run can be taken up again.

OUT ?= out
SEED ?= 1
SAMPLES ?= 100
RUNS ?= 10
# The synthetic graphs of the ShatterPlots paper's Figure 3.
SYNTHETIC ?= er-1000-5000 er-2000-14000 er-10000-50000 er-100000-400000 pa-3000-3 pa-4000-5 \
             sw-5000-5-0.4 sw-8000-6-0.9 sw-8000-3-0.5 hierarchical-3 hierarchical-4 \
             hierarchical-7 grid-30 grid-50 grid-1000
# Figure 6's random graphs as NODES-EDGES, and the one of them that is Figure 7.
SCALES ?= 2000-14000 10000-40000 10000-50000 40000-200000 60000-300000 80000-500000 100000-600000
FIGURE7 ?= 80000-500000

SHELL := /bin/bash
.SHELLFLAGS := -euo pipefail -c
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.PHONY: all seconds

here := $(dir $(lastword $(MAKEFILE_LIST)))
# The folder with the tools, which are otherwise taken from PATH.
BIN ?= $(shell cd '$(here)../..' && pwd)/build/bin
export PATH := $(if $(BIN),$(BIN):)$(PATH)
ifeq ($(shell PATH='$(PATH)'; command -v sbm-fit),)
  $(error The tools are neither built nor installed; run scripts/build)
endif

# A relative DATA is taken from where make was typed, also under -C.
data := $(if $(DATA),$(shell (cd '$(PWD)' && cd '$(DATA)' && pwd) 2>/dev/null || \
                             (cd '$(DATA)' && pwd)))
ifneq ($(and $(DATA),$(if $(data),,missing)),)
  $(error DATA=$(DATA) is no directory)
endif

# The public graphs, by the names that their files have at any depth under DATA or data/.
file_of = $(shell find -L $(if $(data),'$(data)') '$(here)../../data' -type f \
                    \( -name '$(1).txt*' -o -name '$(1).gml*' -o -name '$(1).csv*' \) \
                    ! -path '$(abspath $(OUT))/*' | \
                  sort | sed '1!d; s/ /\\ /g')
real_names := soc-Epinions1 email-Enron ca-CondMat ca-HepPh cit-HepPh oregon1_010331 as-22july06 \
              p2p-Gnutella31 power
hosts := 20041216-pairs
wanted := hot $(hosts) $(real_names)
$(foreach name,$(wanted),$(eval file.$(name) := $(call file_of,$(name))))
found := $(foreach name,$(wanted),$(if $(file.$(name)),$(name)))
missing := $(filter-out $(found),$(wanted))
real := $(filter $(found),$(real_names))

# Without HOT, Table I's method runs on the power grid.
routers := $(if $(file.hot),hot,power)
tabled := $(routers) $(filter $(hosts),$(found))
rows := DCBM SBM SBM+DCBM 2K

# A file whose name changes with the values, so that what depends on it is then made again.
stamp = $(OUT)/stamps/$(1).$(firstword $(shell echo '$(2)' | cksum))
seed_stamp := $(call stamp,seed,$(SEED))
samples_stamp := $(call stamp,samples,$(SAMPLES))
runs_stamp := $(call stamp,runs,$(RUNS) $(SEED))
graphs_stamp := $(call stamp,graphs,$(found) $(SYNTHETIC))
scales_stamp := $(call stamp,scales,$(SCALES) $(FIGURE7))
$(seed_stamp) $(samples_stamp) $(runs_stamp) $(graphs_stamp) $(scales_stamp):
	@mkdir -p $(@D) $(OUT)/{graphs,shatterplots}; rm -f $(basename $@).*; touch $@

all: $(OUT)/results.md
	@$(foreach name,$(missing),echo 'Skipped what needs $(name), which is not under DATA.';)
	@echo 'The results are in $(abspath $<)'
.DEFAULT_GOAL := all

# Graphs

$(found:%=$(OUT)/graphs/%.txt): $(OUT)/graphs/%.txt: $$(file.$$*) | $(seed_stamp)
	$(RUN) graph-convert -q --no-attributes --largest-component \
	  $(if $(filter $(hosts),$*),--directed,--undirected) '$<' -o $@

size = $(word $(1),$(subst -, ,$*))
classic = $(RUN) graph-classic --seed $(SEED) -o $@
$(OUT)/graphs/er-%.txt: $(seed_stamp)
	$(classic) er --nodes $(call size,1) --edges $(call size,2)
$(OUT)/graphs/pa-%.txt: $(seed_stamp)
	$(classic) pa --nodes $(call size,1) --degree $(call size,2)
$(OUT)/graphs/sw-%.txt: $(seed_stamp)
	$(classic) small-world --nodes $(call size,1) --degree $(call size,2) --rewire $(call size,3)
$(OUT)/graphs/hierarchical-%.txt: $(seed_stamp)
	$(classic) hierarchical --levels $*
$(OUT)/graphs/grid-%.txt: $(seed_stamp)
	$(classic) grid --side $*

# The block-model paper's Figures 1 and 2

structures := $(basename $(notdir $(wildcard $(here)matrices/*.txt)))
$(OUT)/structures/%.svg: $(here)matrices/%.txt $(seed_stamp)
	@mkdir -p $(@D)
	$(classic) blocks --sizes 10,10,10,10 --matrix $<

# The rest of that paper: a folder for each graph

blocks = $(if $(findstring $(hosts),$@),10,4)
fit = $(RUN) sbm-fit -q -k $(blocks) --restarts 10 --seed $(SEED)
$(OUT)/%/fit-sbm.json $(OUT)/%/fit-sbm.svg: $(OUT)/graphs/%.txt $(seed_stamp)
	@mkdir -p $(@D)
	$(fit) --model sbm $< --plot $(@D)/fit-sbm.svg -o $(@D)/fit-sbm.json
$(OUT)/%/fit-dcbm.json $(OUT)/%/fit-dcbm.svg: $(OUT)/graphs/%.txt $(seed_stamp)
	@mkdir -p $(@D)
	$(fit) --model dcbm $< --plot $(@D)/fit-dcbm.svg -o $(@D)/fit-dcbm.json
$(OUT)/%/fit-2k.json $(OUT)/%/fit-2k.svg: $(OUT)/%/2K
	$(fit) --model sbm --largest-component $</sample-000000.txt --plot $(@D)/fit-2k.svg \
	  -o $(@D)/fit-2k.json

# An ensemble gets its name only once it is whole.
define ensemble
@rm -rf $@ $@.part
$(RUN) sbm-generate -q --method $(1) --seed $(SEED) -n $(SAMPLES) --out-dir $@.part $<
@mv $@.part $@
endef
$(OUT)/%/DCBM: $(OUT)/%/fit-dcbm.json $(samples_stamp) ; $(call ensemble,dcbm)
$(OUT)/%/SBM: $(OUT)/%/fit-sbm.json $(samples_stamp) ; $(call ensemble,sbm)
$(OUT)/%/SBM+DCBM: $(OUT)/%/fit-sbm.json $(samples_stamp) ; $(call ensemble,dcbm)
$(OUT)/%/2K: $(OUT)/%/fit-sbm.json $(samples_stamp) ; $(call ensemble,2k)

# These run inside their folder, so that the results name no path.
$(OUT)/%/table.json $(OUT)/%/report.html: $(addprefix $(OUT)/%/,$(rows))
	cd $(@D) && $(RUN) graph-metrics -q --reference ../graphs/$*.txt --report report.html \
	  -o table.json $(rows)

# The ShatterPlots paper

shatter = cd $(OUT)/shatterplots && $(RUN) shatter -q --seed $(SEED) --runs $(RUNS)
$(OUT)/shatterplots/figure2-%.svg $(OUT)/shatterplots/figure2-%.json: $(OUT)/graphs/%.txt $(runs_stamp)
	$(shatter) ../graphs/$*.txt --plot figure2-$*.svg -o figure2-$*.json

$(OUT)/shatterplots/figure3.html $(OUT)/shatterplots/figure3.json &: \
    $(patsubst %,$(OUT)/graphs/%.txt,$(real) $(SYNTHETIC)) $(runs_stamp) $(graphs_stamp)
	$(shatter) $(patsubst %,../graphs/%.txt,$(real) $(SYNTHETIC)) --report figure3.html \
	  -o figure3.json

# The stem is START-NODES-EDGES.
scaled = ../graphs/er-$(call size,2)-$(call size,3).txt --start $(call size,1)
$(OUT)/shatterplots/stages-%.csv: $(OUT)/graphs/er-$$(call size,2)-$$(call size,3).txt $(runs_stamp)
	$(shatter) $(scaled) --curve $(@F) -o /dev/null
starts := $(foreach scale,$(SCALES),eigenvalue-$(scale) proportional-$(scale))

results := $(foreach name,$(tabled),$(addprefix $(OUT)/$(name)/,table.json report.html)) \
           $(structures:%=$(OUT)/structures/%.svg) \
           $(foreach fit,sbm dcbm 2k,$(addprefix $(OUT)/$(routers)/fit-$(fit),.json .svg)) \
           $(foreach name,$(filter p2p-% oregon% as-%,$(real)), \
             $(addprefix $(OUT)/shatterplots/figure2-$(name),.json .svg)) \
           $(addprefix $(OUT)/shatterplots/figure3,.json .html) \
           $(starts:%=$(OUT)/shatterplots/stages-%.csv)
summary = PYTHONPATH='$(here)..' python3 -B -m reproduce.summary $(OUT)
$(OUT)/results.md $(OUT)/shatterplots/figure6.svg $(OUT)/shatterplots/figure7.svg &: \
    $(results) $(graphs_stamp) $(scales_stamp) $(wildcard $(here)*.py)
	$(summary) --figure7 $(FIGURE7) --scales $(SCALES) --missing $(missing)
# Naming the steps between keeps make from deleting them as intermediate files.
all: $(foreach name,$(tabled),$(addprefix $(OUT)/$(name)/,fit-sbm.json fit-dcbm.json $(rows))) \
     $(SCALES:%=$(OUT)/graphs/er-%.txt) $(results) \
     $(OUT)/shatterplots/figure6.svg $(OUT)/shatterplots/figure7.svg

# Figure 6 in seconds. Times differ from run to run and need an idle machine, so it is not in `all`.
seconds: $(OUT)/shatterplots/figure6-seconds.svg
$(OUT)/shatterplots/figure6-seconds.svg: $(SCALES:%=$(OUT)/graphs/er-%.txt) $(scales_stamp)
	$(RUN) $(summary) --seconds --scales $(SCALES)
