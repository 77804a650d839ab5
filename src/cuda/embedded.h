/* embedded.h: NUL-terminated texts that tools/configure.R builds into the package. */
#ifndef MBG_EMBEDDED_H
#define MBG_EMBEDDED_H

/* The .cu file of that name, with the headers it includes. */
extern const unsigned char mbg_simulate_source[];
extern const unsigned char mbg_clocks_source[];
extern const unsigned char mbg_compact_source[];
extern const unsigned char mbg_graph_source[];
extern const unsigned char mbg_ode_source[];
extern const unsigned char mbg_normals_source[];
extern const unsigned char mbg_population_source[];

/* The toolkit that configure found; may be empty. */
extern const unsigned char mbg_cuda_home[];

#endif
