// What the diagnosis learns about each vendor.
#pragma once

#include "../Orochi.h"
#include "../platform/system.h"

#include <functional>
#include <string>
#include <vector>

namespace orochi::diagnose {

struct DeviceFindings {
    std::string name, architecture, memoryBytes, computeUnits, waveSize, pciAddress;
    std::string trial; ///< empty if there was none
    bool isUsable = false;
};

struct VendorFindings {
    oroApi api = ORO_API_HIP;
    std::string name, compilerName;
    std::string driverVersion, compilerVersion;
    std::string absence; ///< why it has no device
    std::vector<platform::PciDevice> hardware;
    std::vector<std::string> attempts, variables, problems;
    std::vector<DeviceFindings> devices;
};

/// One fact: its kind, then its values. A helper process prints each as it is learned, so a crash loses none.
using Fact = std::vector<std::string>;
using FactSink = std::function<void(const Fact&)>;

/// Loads and starts one vendor, and lists its devices.
void takeInventory(oroApi api, const FactSink& report);

/// Compiles a kernel for one device, launches it and checks its result.
void runTrial(oroApi api, int ordinal, const FactSink& report);

std::string renderList(const std::vector<VendorFindings>& vendors);
std::string renderDiagnosis(const std::vector<VendorFindings>& vendors);
std::string renderJson(const std::vector<VendorFindings>& vendors, bool isListOnly);

} // namespace orochi::diagnose
