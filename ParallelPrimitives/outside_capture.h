#pragma once

#include "../Orochi/Orochi.h"

namespace orochi::primitives {

/// While it lives, the thread may allocate, load and query even though a stream is being captured.
class OutsideCapture {
public:
    OutsideCapture() { exchange(); }
    ~OutsideCapture() { exchange(); }
    OutsideCapture(const OutsideCapture&) = delete;
    OutsideCapture& operator=(const OutsideCapture&) = delete;

private:
    void exchange() { oroThreadExchangeStreamCaptureMode(&m_mode); }

    oroStreamCaptureMode m_mode = oroStreamCaptureModeRelaxed;
};

} // namespace orochi::primitives
