/* Stands in for bcryptprimitives.dll, which Rust's runtime imports. Windows has it, but Wine 8 does not. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T size) {
  return RtlGenRandom(bytes, (ULONG)size);
}
