# A libFuzzer program for each parser. scripts/fuzz builds and runs them.
foreach(parser IN ITEMS auto edgelist gml graphml json jsonl inet mtx metis pajek pcap cch brite
                        repetita ark itdk model nodes)
  add_executable(fuzz-${parser} fuzz_parser.cpp)
  target_compile_definitions(fuzz-${parser} PRIVATE TOPOFORGE_PARSER="${parser}")
  target_link_libraries(fuzz-${parser} PRIVATE topoforge)
  target_link_options(fuzz-${parser} PRIVATE -fsanitize=fuzzer)
endforeach()
