// The public interface of irtx.
#ifndef IRTX_H
#define IRTX_H

#define IRTX_VERSION "0.1.0"

#endif
