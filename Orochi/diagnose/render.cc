// Findings as text and as JSON.
#include "../platform/text.h"
#include "findings.h"

#include <cstdlib>

namespace orochi::diagnose {
namespace {

std::string describeHardware(const platform::PciDevice& gpu) {
    return concat(hexadecimal(gpu.vendorId, 4), ':', hexadecimal(gpu.deviceId, 4), gpu.address.empty() ? "" : " at ",
                  gpu.address,
                  gpu.driver ? concat(", kernel driver ", gpu.driver->empty() ? "none" : *gpu.driver) : "");
}

std::string describeDevice(const DeviceFindings& d) {
    return concat(d.architecture, ", ", std::strtoull(d.memoryBytes.c_str(), nullptr, 10) >> 20U, " MiB, ",
                  d.computeUnits, " compute units, wave size ", d.waveSize, ", PCI ", d.pciAddress);
}

std::string describeVersions(const VendorFindings& v) {
    return concat(v.name, ' ', v.driverVersion, ", ",
                  v.compilerVersion.empty() ? "no " + v.compilerName : concat(v.compilerName, ' ', v.compilerVersion));
}

std::string labelled(std::string label, const std::vector<std::string>& lines) {
    constexpr size_t kLabelWidth = 11;
    std::string text;
    for (const std::string& line : lines) {
        label.resize(kLabelWidth, ' ');
        text += concat("  ", label, line, '\n');
        label.clear();
    }
    return text;
}

std::string jsonList(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += concat(text.empty() ? "" : ", ", quoteForJson(line));
    return concat('[', text, ']');
}

std::string jsonOrNull(const std::string& text) { return text.empty() ? "null" : quoteForJson(text); }

std::string jsonNumber(const std::string& digits) { return concat(std::strtoull(digits.c_str(), nullptr, 10)); }

std::vector<std::string> describeAllHardware(const VendorFindings& vendor) {
    std::vector<std::string> lines;
    for (const platform::PciDevice& gpu : vendor.hardware) lines.push_back(describeHardware(gpu));
    return lines;
}

} // namespace

std::string renderList(const std::vector<VendorFindings>& vendors) {
    std::string text;
    int index = 0;
    for (const VendorFindings& vendor : vendors)
        for (const DeviceFindings& device : vendor.devices)
            text += concat("Device ", index++, ": ", device.name, "\n  ", describeDevice(device), "\n  ",
                           describeVersions(vendor), '\n');
    if (index != 0) return text;
    for (const VendorFindings& vendor : vendors) text += labelled(vendor.name, {vendor.absence});
    return concat("No GPU was found.\n", text, "DeviceEnum --diagnose tells more.\n");
}

std::string renderDiagnosis(const std::vector<VendorFindings>& vendors) {
    std::string text;
    int index = 0;
    int usable = 0;
    for (const VendorFindings& vendor : vendors) {
        text += concat(vendor.name, vendor.api == ORO_API_HIP ? " (AMD)\n" : " (NVIDIA)\n");
        text += labelled("PCI bus", vendor.hardware.empty()
                                        ? std::vector<std::string>{"none of this vendor's GPUs is visible"}
                                        : describeAllHardware(vendor));
        text += labelled("Variables", vendor.variables) + labelled("Libraries", vendor.attempts);
        for (const DeviceFindings& device : vendor.devices) {
            text += labelled(concat("Device ", index++),
                             {concat(device.name, ": ", describeDevice(device)), "trial: " + device.trial});
            usable += device.isUsable ? 1 : 0;
        }
        for (const std::string& problem : vendor.problems) {
            // Without this vendor's GPUs, its missing library is no problem.
            if (!vendor.hardware.empty() || !contains(problem, "library is installed") || !vendor.devices.empty())
                text += labelled("Problem", {problem});
        }
    }
    return text + (usable == 0
                       ? "No GPU is usable.\n"
                       : concat(usable, " of ", index, index == 1 ? " device is" : " devices are", " usable.\n"));
}

std::string renderJson(const std::vector<VendorFindings>& vendors, bool isListOnly) {
    std::vector<std::string> devices;
    std::vector<std::string> backends;
    for (const VendorFindings& v : vendors) {
        for (const DeviceFindings& d : v.devices)
            devices.push_back(concat(
                "\n    {\"index\": ", devices.size(), ", \"backend\": ", quoteForJson(v.name),
                ", \"name\": ", quoteForJson(d.name), ", \"architecture\": ", quoteForJson(d.architecture),
                ", \"memoryBytes\": ", jsonNumber(d.memoryBytes), ", \"computeUnits\": ", jsonNumber(d.computeUnits),
                ", \"waveSize\": ", jsonNumber(d.waveSize), ", \"pciAddress\": ", quoteForJson(d.pciAddress),
                isListOnly
                    ? ""
                    : concat(", \"usable\": ", d.isUsable ? "true" : "false", ", \"trial\": ", quoteForJson(d.trial)),
                '}'));
        backends.push_back(concat(
            "\n    {\"name\": ", quoteForJson(v.name), ", \"driverVersion\": ", jsonOrNull(v.driverVersion),
            ", \"compilerVersion\": ", jsonOrNull(v.compilerVersion), ", \"whyNoDevice\": ", jsonOrNull(v.absence),
            isListOnly ? ""
                       : concat(", \"hardware\": ", jsonList(describeAllHardware(v)),
                                ", \"variables\": ", jsonList(v.variables), ", \"libraries\": ", jsonList(v.attempts),
                                ", \"problems\": ", jsonList(v.problems)),
            '}'));
    }
    return concat("{\n  \"devices\": [", join(devices, ","), "\n  ],\n  \"backends\": [", join(backends, ","),
                  "\n  ]\n}\n");
}

} // namespace orochi::diagnose
